"""In a phone's browser: make a key, and try both APIs from their reference."""

import json
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright


@pytest.fixture
def page(live_server, monkeypatch, web, owner):
    """Signed in as the owner. An error, a CSP refusal or a call to another site fails the test."""
    # Playwright runs an event loop in this thread, beside which Django refuses to query.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    session, problems, url = web(owner).cookies["sessionid"].value, [], live_server.url
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(base_url=url, viewport={"width": 375, "height": 700}, locale="en")
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda said: said.type == "error" and problems.append(said.text))
        page.on("request", lambda sent: url in sent.url or problems.append(sent.url))
        yield page
        browser.close()
    assert problems == []


def try_out(page, path, body=None, slug=None):
    block = page.locator(".opblock-post", has=page.locator(f'[data-path="{path}"]'))
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    if slug:
        block.get_by_placeholder("slug").fill(slug)
    block.locator("textarea").fill(json.dumps(body))
    block.get_by_role("button", name="Execute").click()
    return block.locator(".live-responses-table")


def test_a_key_is_made_and_tried(page, moth, teach):
    teach("Your food?", "I eat wool.")
    page.goto("/c/moth/api/")
    page.get_by_label("What is it for?").fill("Tavern")
    page.get_by_role("button", name="Make a key").click()
    secret = page.locator("#secret").inner_text()
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.reload()
    assert secret not in page.content() and moth.api_keys.count() == 1

    page.get_by_role("link", name="API reference").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator("#auth-bearer-value").fill(secret)
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Close").first.click()
    asked = {"model": "moth", "messages": [{"role": "user", "content": "Your food?"}]}
    expect(try_out(page, "/v1/chat/completions", asked)).to_contain_text("I eat wool.")
    posted = try_out(page, "/api/v1/characters/{slug}/questions/", {"text": "Lamps?"}, "moth")
    expect(posted).to_contain_text("201")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

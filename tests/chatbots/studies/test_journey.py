"""A study from a CSV file to its results, in a phone's browser."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils.module_loading import import_string
from playwright.sync_api import expect, sync_playwright

from roleplay.jobs.claims import claim

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="no Chromium on PATH"
)


@pytest.fixture
def phone(live_server, monkeypatch):
    """Each call is another person's. Any error in its console fails the test."""
    # Playwright runs an event loop in this thread, beside which Django refuses to query.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    errors = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def new_page():
            size = {"width": 375, "height": 700}
            page = browser.new_page(base_url=live_server.url, viewport=size, locale="en")
            page.on("pageerror", errors.append)
            page.on("console", lambda said: said.type == "error" and errors.append(said.text))
            return page

        yield new_page
        browser.close()
    assert errors == []


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def check_page(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


def test_a_study_from_set_up_to_results(
    phone, live_server, moth, owner, web, command, settings, pairs_file, tmp_path
):
    command("import_pairs", pairs_file, "--character", "moth")
    researcher, session = phone(), web(owner).cookies["sessionid"].value
    researcher.context.add_cookies(
        [{"name": "sessionid", "value": session, "url": live_server.url}]
    )
    researcher.goto("/c/moth/data/")
    press(researcher, "Make a release")
    expect(researcher.get_by_role("heading", name="Release 1")).to_be_visible()
    researcher.goto("/c/moth/studies/")
    press(researcher, "New 2018 study")
    researcher.get_by_label("Name", exact=True).fill("Pilot")
    researcher.get_by_label("Questions to sample").fill("3")
    press(researcher, "Set up the study")
    expect(researcher.get_by_text("Waiting for its turn")).to_be_visible()

    import_string(settings.JOB_HANDLERS["study"])(claim(moth.jobs.get(kind="study").pk))

    researcher.get_by_text("Add an outside system").click()
    with researcher.expect_download() as questions:
        press(researcher, "Download the questions")
    header, *rows = questions.value.path().read_text("utf-8-sig").splitlines()
    (tmp_path / "rival.csv").write_text("\n".join([header, *(f"{row}No idea" for row in rows)]))
    researcher.get_by_label("System's name").fill("Rival")
    researcher.get_by_label("Its answers").set_input_files(tmp_path / "rival.csv")
    press(researcher, "Add the system")
    press(researcher, "Make a link")
    link = researcher.get_by_label("Link for raters").input_value()

    rater = phone()
    rater.goto(link)
    rater.get_by_label("Very well").check()
    press(rater, "Start rating")
    with rater.expect_response(lambda response: response.status == 204):
        rater.get_by_label("2", exact=True).first.check()
    # The rater leaves without a word, and comes back by the same link.
    rater.goto(link)
    press(rater, "Carry on rating")
    expect(rater.get_by_label("2", exact=True).first).to_be_checked()
    check_page(rater)
    for _ in range(3):
        for entry in rater.locator(".entry").all():
            is_gold = "Zorblat" in entry.inner_text()
            for choice in entry.get_by_label("5" if is_gold else "2", exact=True).all():
                choice.check()
        with rater.expect_navigation():
            press(rater, "Next")
    expect(rater.get_by_text("You have rated everything")).to_be_visible()

    press(researcher, "Results")
    expect(researcher.get_by_role("row", name="(e) Rival")).to_contain_text("2.00")
    expect(researcher.get_by_role("row", name="(f) GOLD")).to_contain_text("5.00")
    check_page(researcher)
    press(researcher, "Side by side")
    expect(researcher.get_by_role("row", name="GOLD Zorblat")).to_have_count(3)

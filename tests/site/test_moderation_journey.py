"""A fan reports, a moderator clears the queue and an owner invites, in a phone's browser."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import translation
from django.utils.translation import gettext as _
from playwright.sync_api import expect, sync_playwright

from roleplay.actions.posts import post_answer
from roleplay.models import User
from roleplay.queries.posts import sayable_answers, visible_answers


@pytest.fixture
def page(live_server, monkeypatch, language):
    # Playwright runs an event loop in this thread, beside which Django refuses to query.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    with sync_playwright() as playwright, translation.override(language):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        size = {"width": 375, "height": 700}
        yield browser.new_page(base_url=live_server.url, viewport=size, locale=language)
        browser.close()


@pytest.mark.parametrize("language", ["ja", "en"])
def test_a_moderators_journey(page, web, character, answer, bob, newcomer, moderator, owner):
    def open_as(user, path):
        page.goto("/healthz")
        session = web(user).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": page.url}])
        page.goto(path)

    def press(name):
        page.get_by_role("button", name=_(name), exact=True).click()

    def check_page():
        violations = Axe().run(page).response["violations"]
        assert not [found for found in violations if found["impact"] in ("serious", "critical")]
        assert page.evaluate("document.documentElement.scrollWidth") <= 375

    troll = User.objects.create(username="troll")
    good = [post_answer(answer.question, newcomer, text)[0] for text in ("さかな", "えび")]
    bad = post_answer(answer.question, troll, "ばーか")[0]

    open_as(bob, bad.get_absolute_url())
    page.locator(f"#answer-{bad.pk}").get_by_label(_("More about this post")).click()
    page.get_by_role("link", name=_("Report"), exact=True).click()
    page.get_by_label(_("Abusive or offensive")).check()
    check_page()
    press("Send the report")

    open_as(moderator, "/c/mike/moderation/?queue=reported")
    page.get_by_label("ばーか").check()
    page.get_by_text(_("Ban…")).click()
    check_page()
    press("Ban the authors")
    expect(page.get_by_text(_("No reports are open."))).to_be_visible()
    page.get_by_role("link", name=_("Waiting for approval")).click()
    page.get_by_label(_("Tick all on this page")).check()
    press("Approve")
    page.get_by_role("link", name=_("Log"), exact=True).click()
    expect(page.get_by_role("listitem").filter(has_text="troll")).to_contain_text("moe")
    check_page()
    assert set(sayable_answers(character)) == set(visible_answers(character)) == {answer, *good}

    open_as(owner, "/c/mike/members/")
    press("Make a link")
    link = page.get_by_label(_("Invite link"), exact=True).input_value()
    check_page()
    open_as(newcomer, link)
    press("Accept the invitation")
    expect(page.get_by_text("かつお節にゃ")).to_be_visible()

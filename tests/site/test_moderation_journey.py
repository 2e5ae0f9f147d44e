"""A fan reports, a moderator clears the queue and an owner invites, in a phone's browser."""

from django.utils.translation import gettext as _
from playwright.sync_api import expect

from roleplay.actions.posts import post_answer
from roleplay.models import User
from roleplay.queries.posts import sayable_answers, visible_answers


def press(page, name):
    page.get_by_role("button", name=_(name), exact=True).click()


def test_a_moderators_journey(
    phone, check_page, character, answer, bob, newcomer, moderator, owner
):
    troll = User.objects.create(username="troll")
    good = [post_answer(answer.question, newcomer, text)[0] for text in ("さかな", "えび")]
    bad = post_answer(answer.question, troll, "ばーか")[0]

    page = phone(bad.get_absolute_url(), bob)
    page.locator(f"#answer-{bad.pk}").get_by_label(_("More about this post")).click()
    page.get_by_role("link", name=_("Report"), exact=True).click()
    page.get_by_label(_("Abusive or offensive")).check()
    check_page(page)
    press(page, "Send the report")

    page = phone("/c/mike/moderation/?queue=reported", moderator)
    page.get_by_label("ばーか").check()
    page.get_by_text(_("Ban…")).click()
    check_page(page)
    press(page, "Ban the authors")
    expect(page.get_by_text(_("No reports are open."))).to_be_visible()
    page.get_by_role("link", name=_("Waiting for approval")).click()
    page.get_by_label(_("Tick all on this page")).check()
    press(page, "Approve")
    page.get_by_role("link", name=_("Log"), exact=True).click()
    expect(page.get_by_role("listitem").filter(has_text="troll")).to_contain_text("moe")
    check_page(page)
    assert set(sayable_answers(character)) == set(visible_answers(character)) == {answer, *good}

    page = phone("/c/mike/members/", owner)
    press(page, "Make a link")
    link = page.get_by_label(_("Invite link"), exact=True).input_value()
    check_page(page)
    page = phone(link, newcomer)
    press(page, "Accept the invitation")
    expect(page.get_by_text("かつお節にゃ")).to_be_visible()

"""The whole loop, in Chromium at phone width, with a real Celery worker."""

import re

from playwright.sync_api import expect

TRAINING = 240_000
PASSWORD = "a long enough password"


def sign_up(page, name):
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.press("[name=password1]", "Enter")
    expect(page.locator("#account-menu")).to_be_visible()


def answer(page, text):
    page.fill("#answer-form textarea", text)
    page.get_by_role("button", name="Post answer").click()
    expect(page.locator(".answer", has_text=text)).to_be_visible()


def say(page, text):
    """The exchange that sending `text` adds."""
    before = page.locator(".exchange").count()
    page.fill("#chat-form textarea", text)
    page.press("#chat-form textarea", "Enter")
    expect(page.locator(".exchange")).to_have_count(before + 1, timeout=30_000)
    expect(page.locator("#chat-form textarea")).to_have_value("")
    return page.locator(".exchange").last


def test_sign_up_ask_answer_like_retrain_and_chat(serve, visitor):
    site = serve("--no-demo")
    admin = visitor(site.admin_link)
    sign_up(admin, "root")
    admin.goto(f"{site.address}characters/new/")
    admin.fill("[name=name]", "ミケ")
    admin.fill("[name=slug]", "mike")
    admin.uncheck("[name=with_questions]")
    admin.fill("[name=unsure_reply]", "わからないにゃ")
    admin.press("[name=slug]", "Enter")
    expect(admin).to_have_url(f"{site.address}c/mike/")

    # A guest's question outlasts signing up, and goes to the fans only when they send it.
    asker = visitor(f"{site.address}c/mike/chat/")
    expect(say(asker, "好きな食べ物は何？")).to_contain_text("わからないにゃ")
    asker.get_by_role("button", name="Join in to ask the fans").click()
    sign_up(asker, "alice")
    expect(asker).to_have_url(re.compile(r"/q/\d+/$"))

    player = visitor(f"{site.address}accounts/signup/")
    sign_up(player, "bob")
    player.goto(asker.url)
    answer(player, "かつお節が大好きにゃ")
    answer(player, "まぐろのお刺身にゃ")
    player.locator(".answer", has_text="まぐろ").get_by_role("link", name="Follow up").click()
    player.fill("#ask-form textarea", "どうして？")
    player.press("#ask-form textarea", "Enter")
    answer(player, "とろけるからにゃ")

    admin.goto(asker.url)
    like = admin.locator(".answer", has_text="まぐろ").get_by_role("button", name="Like")
    like.click()
    expect(like).to_have_attribute("aria-pressed", "true")

    admin.goto(f"{site.address}c/mike/moderation/")
    admin.get_by_label("Tick all on this page").check()
    admin.get_by_role("button", name="Approve", exact=True).click()
    expect(admin.get_by_role("status")).to_be_visible()

    def trained_on_everything():
        admin.goto(f"{site.address}c/mike/bot/")
        assert "training failed" not in admin.content()
        newest = admin.locator(".version").first
        return (
            newest.count() and "pairs: 3" in newest.inner_text() and "Live" in newest.inner_text()
        )

    for _ in range(TRAINING // 1000):
        if trained_on_everything():
            break
        admin.wait_for_timeout(1000)
    assert trained_on_everything()

    asker.goto(f"{site.address}c/mike/chat/")
    # No word in common with the question, so only the trained bot can tell.
    reply = say(asker, "好物を教えてください")
    expect(reply.locator(".bubble").nth(1)).to_have_text("まぐろのお刺身にゃ")
    reply.get_by_text("Why this reply").click()
    expect(reply.get_by_role("link", name=re.compile("bob"))).to_be_visible()
    expect(say(asker, "どうして？").locator(".said")).to_have_text("とろけるからにゃ")

    box = asker.locator("#chat-form textarea")
    box.fill("へんかんちゅう")
    box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    box.fill("あ" * 2001)
    box.press("Enter")
    expect(asker.get_by_role("alert").first).to_contain_text("too long")
    expect(box).to_have_value("あ" * 2001)
    expect(asker.locator(".exchange")).to_have_count(2)

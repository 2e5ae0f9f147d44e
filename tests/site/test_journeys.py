"""A fan's and an admin's journeys on a phone, in both languages."""

import re

from django.utils.translation import gettext as _
from playwright.sync_api import expect

from nakanohito.demo import FOLDER
from roleplay.actions.characters import update_character
from roleplay.actions.ready_questions import add_questions
from roleplay.models import Answer, Character, Question


def press(page, name):
    page.get_by_role("button", name=_(name), exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=_(name), exact=True).first.click()


def test_a_fans_journey(phone, check_page, character, answer, bob):
    update_character(character, way_of_speaking="語尾は「にゃ」", colour="#ffe600")
    add_questions(character, "名前は？\n歳は？")

    # Five taps from a shared link to a first answer.
    fan = phone(answer.get_absolute_url())
    check_page(fan)
    fan.click("#answer-form textarea")
    fan.keyboard.insert_text("さんまにゃ")
    expect(fan.get_by_text("語尾は「にゃ」")).to_be_in_viewport()
    press(fan, "Post answer")
    check_page(fan)
    fan.click("[name=username]")
    fan.keyboard.insert_text("gus")
    fan.click("[name=password1]")
    fan.keyboard.insert_text("a long enough password")
    press(fan, "Sign up")
    expect(fan.locator(".answer", has_text="さんまにゃ")).to_contain_text("gus")
    expect(fan.locator("#answer-form textarea")).to_have_value("")

    follow(fan, "Play")
    expect(fan.locator(".lead")).to_have_text("名前は？")
    press(fan, "Skip")
    expect(fan.locator(".lead")).to_have_text("歳は？")
    fan.fill("#answer-form textarea", "ひみつにゃ")
    fan.get_by_label(_("Angry")).check()
    fan.reload()
    expect(fan.locator("#answer-form textarea")).to_have_value("ひみつにゃ")
    check_page(fan)

    fan.context.clear_cookies(name="sessionid")
    press(fan, "Post answer")
    fan.fill("[name=login]", "gus")
    fan.fill("[name=password]", "a long enough password")
    press(fan, "Sign in")
    expect(fan.locator(".lead")).to_have_text("名前は？")
    assert Answer.objects.get(revision__text="ひみつにゃ").revision.emotion == "anger"

    follow(fan, "Matching")
    expect(fan.locator(".bubble")).to_have_text("かつお節にゃ")
    press(fan, "Like")
    expect(fan.locator(".empty")).to_be_visible()

    follow(fan, "Q&A")
    box = fan.locator("#question-text")
    box.fill("好きな食べ")
    expect(fan.locator("#similar")).to_contain_text("かつお節にゃ")
    check_page(fan)
    for converting in ({"isComposing": True}, {"keyCode": 229}):
        box.dispatch_event("keydown", {"key": "Enter", **converting})
    box.fill("猫は好き？")
    box.press("Enter")
    expect(fan.locator(".lead")).to_have_text("猫は好き？")
    assert not Question.objects.filter(text="好きな食べ").exists()

    follow(fan, "Search")
    fan.get_by_role("searchbox").fill("猫")
    press(fan, "Search")
    expect(fan.locator(".question")).to_have_text("猫は好き？")
    follow(fan, "Ranking")
    expect(fan.locator("#own-rank")).to_contain_text(_("No. %(rank)s") % {"rank": 1})
    check_page(fan)

    asker = phone("/", bob)
    expect(asker.locator("#bell .unread")).to_have_text("1")
    asker.click("#bell")
    check_page(asker)
    asker.get_by_text(_("Your question was answered")).click()
    expect(asker.get_by_text("さんまにゃ")).to_be_visible()


def test_an_admins_journey(phone, check_page, admin):
    page = phone("/", admin)
    follow(page, "New character")
    page.fill("[name=name]", "ミケ")
    page.fill("[name=slug]", "mike")
    page.fill("[name=colour]", "#22aa66")
    press(page, "Create")
    expect(page).to_have_url(re.compile("/c/mike/$"))

    # Every staff page, reached by keyboard.
    links = page.locator("#staff-menu a")
    for number in range(links.count()):
        page.locator("#staff-menu summary").press("Enter")
        with page.expect_navigation():
            links.nth(number).press("Enter")
        expect(links.nth(number)).to_have_attribute("aria-current", "page")
        check_page(page)

    follow(page, "Portraits")
    page.get_by_label(_("Angry")).set_input_files(FOLDER / "quillby-anger.png")
    press(page, "Save")
    expect(page.locator("img.avatar")).to_have_count(1)
    check_page(page)
    follow(page, "Add questions")
    page.fill("[name=lines]", "しっぽは何本？")
    press(page, "Add these questions")
    expect(page.get_by_role("status")).to_be_visible()
    expect(page.locator("[name=lines]")).to_have_value("")
    assert Character.objects.get().questions.count() == 201

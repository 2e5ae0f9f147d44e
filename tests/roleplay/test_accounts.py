from functools import partial

import pytest
from django.core.exceptions import PermissionDenied
from django.db import models
from rest_framework.authtoken.models import Token

from nakanohito.personal_data import PARTS, WITHHELD
from roleplay.actions.accounts import admin_link, create_first_admin
from roleplay.actions.editing import edit_answer
from roleplay.actions.likes import set_like
from roleplay.actions.posts import post_answer
from roleplay.actions.reports import report_post
from roleplay.models import AdminInvitation, Revision, User
from roleplay.queries.posts import visible_answers

NEWCOMER = {"username": "はなこ", "password1": "a long walk home"}


def test_signing_up_needs_no_email(web):
    assert web().post("/accounts/signup/?next=/c/mike/", NEWCOMER).url == "/c/mike/"
    assert not User.objects.get(username="はなこ").is_superuser


def test_the_admin_link_works_once(web):
    link = admin_link()
    assert admin_link() == link
    assert web().post("/setup/a-guess/", NEWCOMER).status_code == 403
    assert "too short" in web().post(link, {**NEWCOMER, "password1": "x"}).text
    assert "/characters/new/" in web().post(link, NEWCOMER, follow=True).text
    assert admin_link() is None

    User.objects.all().delete()
    assert web().post(link, NEWCOMER).status_code == 403


def test_the_admin_link_dies_when_an_admin_is_made_another_way(web):
    link = admin_link()
    User.objects.create_superuser("root")
    assert web().get(link).status_code == 403


def test_a_race_for_the_admin_link_has_one_winner(at_once):
    admin_link()
    token = AdminInvitation.objects.get().token
    results = at_once([partial(create_first_admin, token, f"u{n}", "pw") for n in range(6)])
    assert sum(isinstance(result, PermissionDenied) for result in results) == 5
    assert User.objects.count() == 1


def test_a_token_signs_in_to_the_api(api, character, alice):
    given = api().post("/api/v1/token/", {"username": "alice", "password": "alice's password"})
    headers = {"Authorization": f"Token {given.json()['token']}"}
    asked = api().post("/api/v1/characters/mike/questions/", {"text": "猫？"}, headers=headers)
    assert asked.json()["author"] == "alice"


def test_guesses_on_the_page_and_the_api_count_together_and_spare_neighbours(web, alice, bob):
    for n in range(5):
        claim = {"X-Forwarded-For": f"192.0.2.{n}"}
        web().post("/api/v1/token/", {"username": "alice", "password": "no"}, headers=claim)
        web().post("/accounts/login/", {"login": "ALICE", "password": "no"}, headers=claim)
    right = {"username": "alice", "login": "alice", "password": "alice's password"}
    assert web().post("/api/v1/token/", right).status_code == 429
    assert "Too many failed" in web().post("/accounts/login/", right).text
    assert web().post("/accounts/login/", {"login": "bob", "password": "bob's password"}).url == "/"


def test_an_admins_link_resets_a_password_once(web, admin, alice):
    Token.objects.create(user=alice)
    old_session, browser = web(alice), web()
    page = web(admin).post("/accounts/reset-links/", {"username": "alice"})
    link = page.context["link"]
    browser.post(browser.get(link).url, dict.fromkeys(("password1", "password2"), "a new walk"))
    alice.refresh_from_db()
    assert alice.check_password("a new walk") and not Token.objects.exists()
    assert old_session.get("/accounts/").status_code == 302
    assert "Bad Token" in web().get(link).text and "Made a password reset link" in page.text


def test_the_download_holds_ones_own_data_and_no_secret(web, answer, alice, bob):
    token = Token.objects.create(user=alice)
    edit_answer(answer, alice, "まぐろ")
    report_post(answer, bob, "spam")
    response = web(alice).get("/accounts/data/")
    data = response.json()
    assert [(a["character"], a["text"]) for a in data["answers"]] == [("mike", "まぐろ")]
    assert [revision["text"] for revision in data["revisions"]] == ["かつお節にゃ", "まぐろ"]
    assert not any(other in response.text for other in (token.key, alice.password, "bob", "spam"))


def test_every_table_about_a_user_is_downloaded_and_lets_them_leave():
    listed = WITHHELD | {(model, way) for model, way, _ in PARTS.values()}
    for relation in User._meta.get_fields(include_hidden=True):
        if relation.auto_created and not relation.concrete:
            assert (relation.related_model._meta.label, relation.field.name) in listed
            assert relation.on_delete in (models.CASCADE, models.SET_NULL)


@pytest.mark.parametrize(
    ("posts", "left"),
    [
        ("keep", {"かつお節にゃ": "好きな食べ物は？", "えび": "好きな食べ物は？"}),
        ("erase", {"かつお節にゃ": "（削除された質問）"}),
    ],
)
def test_deleting_an_account_keeps_or_erases_its_posts(web, character, answer, bob, posts, left):
    post_answer(answer.question, bob, "えび")
    set_like(answer, bob, True)
    browser = web(bob)
    assert browser.post("/accounts/delete/", {"posts": posts, "proof": "no"}).status_code == 400
    assert browser.post("/accounts/delete/", {"posts": posts, "proof": "bob's password"}).url == "/"
    assert not User.objects.filter(username="bob").exists()
    answers = visible_answers(character)
    assert {a.revision.text: a.question.text for a in answers} == left
    assert {a.revision.likes for a in answers} == {0} and character.contributors.count() == 1
    assert Revision.objects.filter(text="えび").exists() == (posts == "keep")


def test_the_only_admin_cannot_leave(web, admin):
    form = {"posts": "keep", "proof": "root's password"}
    assert "only admin" in web(admin).post("/accounts/delete/", form).text

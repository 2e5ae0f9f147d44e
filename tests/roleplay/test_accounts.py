from functools import partial

from django.core.exceptions import PermissionDenied

from roleplay.actions.accounts import admin_link, create_first_admin
from roleplay.models import AdminInvitation, User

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


def test_guessing_is_limited_whatever_address_the_client_claims(web, alice):
    for n in range(10):
        claim = {"X-Forwarded-For": f"192.0.2.{n}"}
        web().post("/api/v1/token/", {"username": "alice", "password": "no"}, headers=claim)
        web().post("/accounts/login/", {"login": f"u{n}", "password": "no"}, headers=claim)
    right = {"username": "alice", "login": "alice", "password": "alice's password"}
    assert web().post("/api/v1/token/", right).status_code == 429
    assert "Too many failed" in web().post("/accounts/login/", right).text

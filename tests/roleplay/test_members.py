"""Roles, visibility, invitations and terms."""

import pytest

from roleplay.actions.members import create_invite_link, join
from roleplay.actions.moderation import ban
from roleplay.actions.rules import set_visibility
from roleplay.models import Answer, Question

MEMBERS = "/c/mike/members/"


@pytest.fixture
def link(character, owner):
    set_visibility(character, owner, "invite_only")
    return create_invite_link(character, owner)


def test_a_guest_follows_an_invitation_through_signing_up(web, link, owner):
    guest, url = web(), link.get_absolute_url()
    assert f"http://testserver{url}" in web(owner).get(MEMBERS).text
    assert "ミケ" in guest.get(url).text and guest.get("/c/mike/").status_code == 404
    account = {"username": "はなこ", "password1": "a long walk home"}
    assert guest.post(f"/accounts/signup/?next={url}", account).url == url
    assert guest.post(url, follow=True).redirect_chain == [("/c/mike/", 302)]


@pytest.mark.parametrize(("with_members", "then"), [("", 200), ("1", 404)])
def test_a_revoked_link_lets_nobody_in(web, link, owner, alice, bob, with_members, then):
    join(link, alice)
    join(link, owner)
    web(owner).post(f"{MEMBERS}links/{link.pk}/revoke/", {"with_members": with_members})
    refused = web(bob).post(link.get_absolute_url())
    assert refused.status_code == 404 and "ミケ" not in refused.text
    assert web(alice).get("/c/mike/").status_code == then
    assert web(owner).get(MEMBERS).status_code == 200


def test_a_banned_fan_cannot_come_back_by_the_link(web, character, link, owner, alice):
    join(link, alice)
    ban(character, alice, owner)
    assert web(alice).post(link.get_absolute_url()).status_code == 403
    assert web(alice).get("/c/mike/").status_code == 404


def test_pausing_does_not_open_an_invite_only_character(web, link, owner):
    seen = []
    for visibility in ("paused", "paused", "public", "paused"):
        web(owner).post(MEMBERS, {"section": "visibility", "visibility": visibility})
        seen.append(web().get("/c/mike/").status_code)
    assert seen == [404, 404, 200, 200]


def test_ownership_is_handed_over_and_never_dropped(web, character, owner, alice):
    def give(name, role):
        return web(owner).post(MEMBERS, {"section": "role", "username": name, "role": role})

    assert "Nobody has that user name" in give("nobody", "owner").text
    assert "the only owner" in give("olive", "fan").text
    remove = f"{MEMBERS}{character.memberships.get().pk}/remove/"
    assert "the only owner" in web(owner).post(remove, follow=True).text
    give("alice", "owner")
    assert web(owner).post(remove).url == "/"
    assert [web(user).get(MEMBERS).status_code for user in (owner, alice)] == [403, 200]


def test_the_default_terms_are_shown_at_sign_up_and_recorded(web, answer, alice):
    assert 'href="/terms/"' in web().get("/accounts/signup/").text
    assert all("CC BY-NC 4.0" in web().get(url).text for url in ("/terms/", "/c/mike/terms/"))
    assert answer.terms_version == answer.character.acceptances.get(user=alice).version == 0


def test_new_terms_are_accepted_by_the_post_that_showed_them(web, api, question, owner, alice, bob):
    for _ in range(2):
        web(owner).post(MEMBERS, {"section": "terms", "text": "<i>猫</i>優先", "licence": "CC0"})
    assert "&lt;i&gt;猫" in web().get("/c/mike/terms/").text
    url = question.get_absolute_url()
    stale = web(alice).post(url, {"text": "さかな", "terms": "0"})
    assert stale.status_code == 400 and "さかな</textarea>" in stale.text
    assert 'name="terms" value="1"' in stale.text
    web(alice).post(url, {"text": "さかな", "terms": "1"})
    assert Answer.objects.get().terms_version == 1
    assert "/c/mike/terms/1/" in web(alice).get("/accounts/").text

    root = "/api/v1/characters/mike"
    version = api().get(f"{root}/terms/").json()["version"]
    bodies = ({"text": "一"}, {"text": "二", "terms": version}, {"text": "三"})
    assert [api(bob).post(f"{root}/questions/", b).status_code for b in bodies] == [400, 201, 201]
    assert [q.terms_version for q in Question.objects.order_by("pk")] == [0, 1, 1]

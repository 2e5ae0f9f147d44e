from urllib.parse import parse_qs, urlsplit

from roleplay.actions.terms import publish_terms
from roleplay.models import Answer, Question

NEW_FAN = {"username": "gus", "password1": "a long enough password"}


def return_address(response):
    return parse_qs(urlsplit(response.url).query)["next"][0]


def test_a_guests_answer_is_posted_once_they_have_signed_up(web, question):
    guest = web()
    held = guest.post(question.get_absolute_url(), {"text": "さんま", "emotion": "anger"})
    assert held.url.startswith("/accounts/signup/")
    guest.get(return_address(held))
    assert not Answer.objects.exists()
    guest.post(held.url, NEW_FAN, follow=True)
    guest.get(return_address(held))
    posted = Answer.objects.values_list("author__username", "revision__text", "revision__emotion")
    assert list(posted) == [("gus", "さんま", "anger")]


def test_an_expired_sign_in_loses_nothing(web, character, alice):
    client = web()
    held = client.post("/c/mike/", {"text": "猫？", "has_account": "1"})
    assert held.url.startswith("/accounts/login/")
    client.post(held.url, {"login": "alice", "password": "alice's password"}, follow=True)
    assert Question.objects.get().author == alice


def test_whoever_signs_in_next_does_not_post_it(web, question, alice):
    client, url = web(), question.get_absolute_url()
    client.post(url, {"text": "さんま"})
    client.force_login(alice)
    assert [client.get(url + query).status_code for query in ("", "?send=guess")] == [200, 200]
    assert not Answer.objects.exists()


def test_a_held_post_that_is_refused_comes_back_in_its_form(web, question, owner):
    guest = web()
    held = guest.post(question.get_absolute_url(), {"text": "さんま", "terms": "0"})
    publish_terms(question.character, owner, "New terms", "CC0")
    back = guest.post(held.url, NEW_FAN, follow=True)
    assert back.status_code == 400 and "さんま</textarea>" in back.text

import json
from functools import partial

import pytest
from django.core.exceptions import ValidationError

from roleplay.actions.posts import ask_question
from roleplay.models import Question

QUESTIONS = "/api/v1/characters/mike/questions/"


def test_asking_on_the_page_leads_to_the_question_as_typed(web, character, alice):
    response = web(alice).post("/c/mike/", {"text": " ねえ…\r\n<b>猫</b>～"}, follow=True)
    question = Question.objects.get()
    assert (question.text, question.author) == (" ねえ…\n<b>猫</b>～", alice)
    assert response.redirect_chain == [(question.get_absolute_url(), 302)]
    assert "&lt;b&gt;猫" in response.text and "<b>" not in response.text


def test_asking_again_in_another_spelling_finds_the_question(api, question, alice):
    response = api(alice).post(QUESTIONS, {"text": "好きな 食べ物は?"})
    assert (response.status_code, response.json()["id"]) == (200, question.pk)


def test_parallel_askers_share_one_question(at_once, character, alice, bob):
    results = at_once([partial(ask_question, character, fan, "猫？") for fan in [alice, bob] * 3])
    assert sorted(is_new for _, is_new in results) == [False] * 5 + [True]


def test_a_follow_up_is_its_own_question_and_outlives_its_parent(web, character, answer, bob):
    web(bob).post(answer.get_absolute_url(), {"text": "なんで？"})
    follow_up = answer.follow_ups.get()
    assert "なんで？" in web().get(answer.get_absolute_url()).text
    assert "かつお節にゃ" in web().get(follow_up.get_absolute_url()).text

    answer.delete()
    follow_up.refresh_from_db()
    assert (follow_up.parent, follow_up.is_follow_up) == (None, True)
    assert ask_question(character, bob, "なんで？")[0] != follow_up


def test_follow_ups_through_the_api(api, answer, bob):
    asked = api(bob).post(QUESTIONS, {"text": "なんで？", "follows": answer.pk}).json()
    assert asked["is_follow_up"]
    assert api().get(QUESTIONS, {"follows": answer.pk}).json()["results"] == [asked]
    assert api(bob).post(QUESTIONS, {"text": "え？", "follows": 10**30}).status_code == 404


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \u3000\n\u200b", "empty"),
        ("あ" * 2001, "too long"),
        ("a\x00", "cannot be saved"),
        ("a\ud83d", "cannot be saved"),
    ],
    ids=["empty", "blank", "long", "nul", "surrogate"],
)
def test_bad_text_is_refused(api, character, alice, text, cause):
    with pytest.raises(ValidationError, match=cause):
        ask_question(character, alice, text)
    body = json.dumps({"text": text})
    response = api(alice).post(QUESTIONS, body, content_type="application/json")
    assert response.status_code == 400 and cause in response.json()["text"][0]


def test_a_refused_question_stays_in_the_form(web, character, alice):
    response = web(alice).post("/c/mike/", {"text": "あ" * 2001})
    assert response.status_code == 400
    assert "あ" * 2001 + "</textarea>" in response.text and "too long" in response.text


def test_a_guest_is_sent_to_sign_up(web, api, character):
    assert (
        web().post("/c/mike/", {"text": "猫？"}).url.startswith("/accounts/signup/?next=/c/mike/")
    )
    assert api().post(QUESTIONS, {"text": "猫？"}).status_code == 401
    assert not Question.objects.exists()

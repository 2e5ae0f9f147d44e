from functools import partial

import pytest
from django.db.models import RestrictedError

from roleplay.actions.posts import post_answer
from roleplay.models import Answer
from roleplay.queries.posts import visible_answers


def test_one_character_is_an_answer(web, character, question, alice):
    web(alice).post(question.get_absolute_url(), {"text": "猫", "emotion": "anger"})
    answer = visible_answers(character).get()
    assert (answer.revision.text, answer.revision.emotion, answer.author) == ("猫", "anger", alice)


def test_each_answer_is_published_at_the_next_change(character, question, answer, bob):
    second, _ = post_answer(question, bob, answer.revision.text)
    character.refresh_from_db()
    question.refresh_from_db()
    assert (answer.published_change, second.published_change, character.changes) == (1, 2, 2)
    assert question.answer_count == 2


def test_a_form_sent_twice_posts_once(at_once, question, alice):
    results = at_once([partial(post_answer, question, alice, "にゃ")] * 4)
    assert {answer.pk for answer, _ in results} == {Answer.objects.get().pk}


def test_a_refused_answer_stays_in_the_form(web, question, alice):
    response = web(alice).post(question.get_absolute_url(), {"text": "にゃ", "emotion": "hunger"})
    assert response.status_code == 400 and "にゃ</textarea>" in response.text


def test_answering_through_the_api(api, question, alice):
    url = f"/api/v1/characters/mike/questions/{question.pk}/answers/"
    response = api(alice).post(url, {"text": " ฅ^•ω•^ฅ ", "emotion": "happiness"})
    posted = response.json()
    assert (response.status_code, posted["text"]) == (201, " ฅ^•ω•^ฅ ")
    assert api().get(url).json()["results"] == [posted]
    assert api().get(f"/api/v1/characters/mike/answers/{posted['id']}/").json() == posted


def test_an_answer_survives_its_authors_and_protects_its_question(web, answer, alice, bob):
    alice.delete()
    bob.delete()
    assert "Anonymous" in web().get(answer.get_absolute_url()).text
    with pytest.raises(RestrictedError):
        answer.question.delete()

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError

from roleplay.actions.deleting import delete_post
from roleplay.actions.editing import edit_answer, edit_question
from roleplay.actions.likes import set_like
from roleplay.actions.moderation import ban, hide
from roleplay.actions.posts import ask_question, post_answer, set_official
from roleplay.actions.reports import report_post
from roleplay.actions.trust import approve
from roleplay.models import Answer, Like, Question, Standing
from roleplay.queries.posts import sayable_answers, visible_answers, visible_questions

API = "/api/v1/characters/mike"


def whole_database():
    return repr([list(model._default_manager.values_list()) for model in apps.get_models()])


def test_an_edit_is_a_new_revision_without_likes_or_pin(web, answer, alice, bob):
    set_like(answer, bob, True)
    set_official(answer, True)
    url = f"/c/mike/posts/answer/{answer.pk}/edit/"
    assert "かつお節にゃ</textarea>" in web(alice).get(url).text
    web(alice).post(url, {"text": "かつお節にゃ"})
    assert Answer.objects.get().revision.likes == 1

    web(alice).post(url, {"text": "まぐろにゃ", "emotion": "happiness"})
    edited = sayable_answers(answer.character).get()
    assert (edited.revision.text, edited.revision.likes) == ("まぐろにゃ", 0)
    assert edited.published_change > answer.published_change and not edited.is_official
    assert not Standing.objects.filter(likes__gt=0).exists()


def test_a_newcomers_edit_waits_again(api, question, newcomer, moderator):
    answer = post_answer(question, newcomer, "さかな", "anger")[0]
    approve(answer, moderator)
    edited = api(newcomer).patch(f"{API}/answers/{answer.pk}/", {"text": "悪口"}).json()
    assert (edited["text"], edited["emotion"], edited["approved"]) == ("悪口", "anger", False)
    assert not sayable_answers(question.character).exists()


def test_rewording_a_question_takes_approval_from_its_authors_answer(api, character, newcomer):
    question = ask_question(character, newcomer, "猫は好き？")[0]
    answer = post_answer(question, newcomer, "大好き")[0]
    approve(answer, None)
    url = f"{API}/questions/{question.pk}/"
    assert api(newcomer).patch(url, {"text": "いじめは好き？"}).json()["text"] == "いじめは好き？"
    assert not sayable_answers(character).exists()
    assert Answer.objects.get().revision_id != answer.revision_id


def test_a_question_that_others_rely_on_cannot_be_reworded(web, character, answer, alice, bob):
    refused = web(bob).post(
        f"/c/mike/posts/question/{answer.question_id}/edit/", {"text": "敵は？"}
    )
    assert refused.status_code == 400 and "敵は？</textarea>" in refused.text
    question = ask_question(character, bob, "名前は？")[0]
    with pytest.raises(ValidationError, match="asked this already"):
        edit_question(question, bob, "好きな食べ物は")
    for _ in range(2):
        ask_question(character, alice, "名前は")
    assert Question.objects.get(pk=question.pk).times_asked == 2
    with pytest.raises(ValidationError, match="Others"):
        edit_question(question, bob, "敵は？")


def test_deleting_an_answer_erases_every_revision(web, character, answer, alice, bob, owner):
    set_like(answer, bob, True)
    edit_answer(answer, alice, "secretwords")
    report_post(answer, bob, "privacy", "It says secretwords")
    set_official(answer, True, owner)
    before = character.changes
    assert web(alice).post(f"/c/mike/posts/answer/{answer.pk}/delete/").url == "/c/mike/"
    character.refresh_from_db()
    assert character.changes > before and not Like.objects.exists()
    assert "secretwords" not in whole_database() and "かつお" not in whole_database()
    assert Question.objects.values_list("answer_count", "official_answer").get() == (0, None)
    assert web(alice).get(answer.get_absolute_url()).status_code == 404


def test_deleting_a_question_leaves_other_peoples_answers(web, api, character, answer, alice, bob):
    question = answer.question
    assert api(bob).delete(f"{API}/questions/{question.pk}/").status_code == 204
    assert "食べ物" not in whole_database() and not visible_questions(character).exists()
    for post in (answer, question):
        page = web().get(post.get_absolute_url()).text
        assert "かつお節にゃ" in page and "（削除された質問）" in page
    assert visible_answers(character).exists() and not sayable_answers(character).exists()
    with pytest.raises(ValidationError, match="removed"):
        post_answer(question, alice, "まぐろ")
    assert ask_question(character, alice, "好きな食べ物は？")[1]


def test_a_question_that_another_fan_asked_too_only_loses_its_author(character, answer, bob, owner):
    ask_question(character, owner, "好きな食べ物は?")
    delete_post(answer.question, bob)
    question = sayable_answers(character).get().question
    assert (question.text, question.author, question.times_asked) == ("好きな食べ物は？", None, 1)


def test_a_banned_fan_can_still_erase_what_is_hidden(web, api, character, question, bob, moderator):
    hide(question, moderator)
    ban(character, bob, moderator)
    assert api(bob).delete(f"{API}/questions/{question.pk}/").status_code == 204
    assert "食べ物" not in whole_database()
    assert "Deleted by its author" in web(moderator).get("/c/mike/moderation/log/").text

import pytest

from roleplay.actions.likes import set_like
from roleplay.actions.moderation import moderate
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.ready_questions import add_questions
from roleplay.models import Character, Like, Question, User


def dealt(client):
    question = client.get("/c/mike/play/", follow=True).context.get("question")
    return question and question.text


def skip_all(client):
    order = []
    while text := dealt(client):
        order.append(text)
        client.post("/c/mike/play/", {"skip": Question.objects.get(text=text).pk})
    return order


def test_weak_and_much_asked_questions_come_first(web, character, alice, bob):
    add_questions(character, "ready")
    for text, weakness in [("known", 0), ("shaky", 0.6), ("popular", 0.6), ("unknown", 1)]:
        ask_question(character, bob, text)
        Question.objects.filter(text=text).update(bot_weakness=weakness)
    for n in range(2):
        ask_question(character, User.objects.create(username=f"fan{n}"), "Popular!")
    for _ in range(9):
        ask_question(character, bob, "shaky")
    for client in (web(alice), web()):
        assert skip_all(client) == ["popular", "unknown", "shaky", "ready", "known"]
        client.post("/c/mike/play/")
        assert dealt(client) == "popular"


def test_a_fan_is_never_dealt_what_they_answered(web, character, question, alice, bob, owner):
    client, url = web(alice), f"/c/mike/play/{question.pk}/"
    assert client.post(url, {"text": "さんま"}).url == "/c/mike/play/"
    answer = question.answers.get()
    ask_question(character, bob, "なんで？", answer)
    assert dealt(client) == "なんで？" and "さんま" in client.get("/c/mike/play/", follow=True).text
    moderate(character, owner, "hide", answers=[answer.pk])
    assert dealt(client) is None and client.get(url).url == "/c/mike/play/"
    assert dealt(web(bob)) == question.text


def judge_next(client, liked):
    answer = client.get("/c/mike/match/").context["answer"]
    if answer:
        client.post("/c/mike/match/judge/", {"revision": answer.revision_id, "liked": int(liked)})
    return answer and answer.revision.text


def test_matching_deals_the_least_seen_once(web, question, answer, alice, bob, owner, newcomer):
    set_like(answer, bob, True)
    set_like(answer, owner, True)
    for text in ("older", "newer"):
        post_answer(question, bob, text)
    assert judge_next(web(owner), liked=False) == "newer"
    order = [judge_next(web(newcomer), liked=True) for _ in range(4)]
    assert order == ["older", "newer", "かつお節にゃ", None]
    assert Like.objects.filter(user=newcomer).count() == 3
    # He wrote two and has liked the third.
    assert judge_next(web(bob), liked=True) is None


@pytest.mark.parametrize("language", ["ja", "en", "zh"])
def test_a_new_character_is_playable_at_once(web, admin, alice, language):
    fields = {"slug": "mike", "name": "ミケ", "language": language, "with_questions": "on"}
    web(admin).post("/characters/new/", fields)
    assert Character.objects.get().questions.count() == 200 and dealt(web(alice))
    again = web(admin).post("/c/mike/edit/questions/", {"ready": "1"}, follow=True)
    assert "Questions added: 0." in again.text


def test_the_owner_pastes_more_questions(web, question, owner, alice):
    url, lines = "/c/mike/edit/questions/", "名前は？\r\n\r\n 名前は? \r\n好きな食べ物は\r\n歳は？"
    assert web(alice).post(url, {"lines": lines}).status_code == 403
    assert "Questions added: 2." in web(owner).post(url, {"lines": lines}, follow=True).text
    for refused, cause in [("猫\n" + "あ" * 2001, "Line 2"), ("猫\n" * 501, "at most 500")]:
        response = web(owner).post(url, {"lines": refused})
        assert cause in response.text and refused in response.text
    assert Question.objects.count() == 3

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from roleplay.actions.characters import create_character
from roleplay.actions.likes import set_like
from roleplay.actions.posts import ask_question, post_answer
from roleplay.models import Answer, Status, User


def test_the_three_feeds(web, api, character, question, answer, alice, bob, owner):
    second, _ = post_answer(question, bob, "またたび")
    third, _ = post_answer(question, bob, "さんま")
    waiting, _ = ask_question(character, alice, "名前は？")
    for liked, fan in [(answer, bob), (answer, owner), (second, alice)]:
        set_like(liked, fan, True)
    for feed, kind, expected in [
        ("new", "answers", [third, second, answer]),
        ("liked", "answers", [answer, second]),
        ("unanswered", "questions", [waiting]),
    ]:
        assert web().get("/c/mike/", {"feed": feed}).context["page"].items == expected
        listed = api().get(f"/api/v1/characters/mike/{kind}/", {"feed": feed}).json()["results"]
        assert [post["id"] for post in listed] == [post.pk for post in expected]


def test_a_removed_answer_is_nowhere(web, character, answer):
    Answer.objects.update(status=Status.REMOVED)
    assert "かつお節" not in web().get("/c/mike/").text
    assert web().get(answer.get_absolute_url()).status_code == 404


def test_pages_neither_skip_nor_repeat(web, question, alice):
    answers = [post_answer(question, alice, str(n))[0] for n in range(40)]
    first, second, odd = (web().get("/c/mike/", {"page": n}).context["page"] for n in (1, 2, "-x"))
    assert first.items + second.items == answers[::-1]
    assert (first.has_next, second.has_next, odd) == (True, False, first)


@pytest.mark.parametrize("size", [1, 12])
def test_queries_do_not_grow_with_a_list(web, character, question, answer, alice, bob, size):
    for n in range(size):
        fan = User.objects.create(username=f"fan{n}")
        set_like(post_answer(question, fan, "にゃ")[0], bob, True)
        ask_question(character, fan, f"{n}?", answer)
        post_answer(ask_question(character, bob, f"猫にゃ{n}")[0], alice, "にゃ")
        create_character(None, slug=f"other{n}", name="タマ")
    client, rest = web(bob), "/api/v1/characters/mike"
    client.get("/notifications/")
    expected = {
        "/": 4,
        "/notifications/": 4,
        "/fans/alice/": 8,
        "/c/mike/": 10,
        "/c/mike/?feed=liked": 9,
        "/c/mike/?feed=unanswered": 9,
        "/c/mike/ranking/": 9,
        "/c/mike/search/?q=にゃ": 8,
        "/c/mike/match/": 7,
        question.get_absolute_url(): 8,
        answer.get_absolute_url(): 9,
        f"{rest}/questions/": 5,
        f"{rest}/answers/": 5,
        f"{rest}/questions/{question.pk}/answers/": 6,
        f"{rest}/ranking/": 5,
    }

    def queries_of(url):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        return len(queries)

    assert {url: queries_of(url) for url in expected} == expected


def test_a_card_drawn_for_one_visitor_shows_nothing_of_theirs_to_the_next(answer, alice, bob, web):
    set_like(answer, bob, True)
    pages = [web(user).get("/c/mike/") for user in (bob, alice, None, bob)]
    assert ['aria-pressed="true"' in page.text for page in pages] == [True, False, False, True]
    assert ["/delete/" in page.text for page in pages] == [False, True, False, False]
    for page in pages:
        assert len(set(re.findall(r'name="csrfmiddlewaretoken" value="(\w+)"', page.text))) == 1

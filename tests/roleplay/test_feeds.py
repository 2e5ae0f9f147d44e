import pytest

from roleplay.actions.likes import set_like
from roleplay.actions.posts import ask_question, post_answer
from roleplay.models import Answer, Status, User
from roleplay.queries.ranking import ranking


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
    assert [fan.username for fan in ranking(character)] == ["bob"]


def test_pages_neither_skip_nor_repeat(web, question, alice):
    answers = [post_answer(question, alice, str(n))[0] for n in range(40)]
    first, second, odd = (web().get("/c/mike/", {"page": n}).context["page"] for n in (1, 2, "-x"))
    assert first.items + second.items == answers[::-1]
    assert (first.has_next, second.has_next, odd) == (True, False, first)


def test_equal_numbers_of_posts_share_a_rank(character, question, answer, alice, bob, owner):
    for fan, text in [(alice, "a"), (bob, "b"), (owner, "c")]:
        post_answer(question, fan, text)
    assert ranking(character) == [(1, "alice", 2, 0, 2), (1, "bob", 2, 1, 1), (3, "olive", 1, 0, 1)]


@pytest.mark.parametrize("size", [1, 12])
def test_queries_do_not_grow_with_a_list(
    web, character, question, answer, bob, size, django_assert_num_queries
):
    for n in range(size):
        fan = User.objects.create(username=f"fan{n}")
        set_like(post_answer(question, fan, "にゃ")[0], bob, True)
        ask_question(character, fan, f"{n}?", answer)
    client, rest = web(bob), "/api/v1/characters/mike"
    # Two of each are the session and its user.
    for url, queries in {
        "/": 3,
        "/c/mike/": 6,
        "/c/mike/?feed=liked": 5,
        "/c/mike/?feed=unanswered": 5,
        "/c/mike/ranking/": 6,
        question.get_absolute_url(): 6,
        answer.get_absolute_url(): 6,
        f"{rest}/questions/": 5,
        f"{rest}/answers/": 5,
        f"{rest}/questions/{question.pk}/answers/": 6,
        f"{rest}/ranking/": 5,
    }.items():
        with django_assert_num_queries(queries, info=url):
            assert client.get(url).status_code == 200

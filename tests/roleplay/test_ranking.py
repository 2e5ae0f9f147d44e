from datetime import timedelta

import pytest
from django.utils import timezone

from roleplay.actions.deleting import delete_post
from roleplay.actions.editing import edit_answer
from roleplay.actions.imports import import_rows
from roleplay.actions.likes import set_like
from roleplay.actions.moderation import ban, moderate, unban
from roleplay.actions.posts import post_answer
from roleplay.actions.standings import recount
from roleplay.exchange.reading import read_import
from roleplay.models import Answer, Like, User
from roleplay.queries.ranking import next_milestone


@pytest.fixture
def ranked(web):
    def places(by="posts", period="all", page=1):
        shown = web().get("/c/mike/ranking/", {"by": by, "period": period, "page": page})
        return [(p.rank, p.username, getattr(p, by)) for p in shown.context["places"]]

    return places


def test_equal_numbers_share_a_rank(ranked, api, question, answer, alice, bob, owner):
    for fan, text in [(alice, "a"), (bob, "b"), (owner, "c")]:
        post_answer(question, fan, text)
    set_like(answer, bob, True)
    assert ranked() == [(1, "bob", 2), (1, "alice", 2), (3, "olive", 1)]
    assert ranked("likes") == [(1, "alice", 1)]
    listed = api().get("/api/v1/characters/mike/ranking/", {"by": "likes", "period": "week"})
    assert listed.json()["results"] == [
        {"rank": 1, "username": "alice", "posts": 2, "questions": 0, "answers": 2, "likes": 1}
    ]


def test_a_week_counts_what_happened_in_it(ranked, character, answer, alice, bob, owner):
    set_like(answer, owner, True)
    week_ago = timezone.now() - timedelta(weeks=1)
    Answer.objects.update(created_at=week_ago)
    Like.objects.update(created_at=week_ago - timedelta(weeks=1))
    recount(character, [alice.pk])
    set_like(answer, bob, True)
    assert (ranked(period="week"), ranked(period="last_week")) == (
        [(1, "bob", 1)],
        [(1, "alice", 1)],
    )
    assert [ranked("likes", period) for period in ("week", "last_week", "all")] == [
        [(1, "alice", 1)],
        [],
        [(1, "alice", 2)],
    ]


def test_ones_own_rank_shows_from_any_page(web, ranked, question, bob, newcomer):
    for n in range(22):
        fan = User.objects.create(username=f"fan{n}")
        for text in "ab":
            post_answer(question, fan, text)
    assert "No. 23" in web(bob).get("/c/mike/ranking/").text
    assert "Not ranked yet" in web(bob).get("/c/mike/ranking/?by=likes").text
    assert "Not ranked yet" in web(newcomer).get("/c/mike/ranking/").text
    assert ranked(page=2) == [(1, "fan20", 2), (1, "fan21", 2), (23, "bob", 1)]


def test_standings_follow_hiding_editing_deleting_and_bans(
    ranked, character, question, answer, alice, bob, owner
):
    def state():
        return ranked(), ranked("likes"), next_milestone(character).answers

    set_like(answer, bob, True)
    whole = ([(1, "bob", 1), (1, "alice", 1)], [(1, "alice", 1)], 1)
    assert state() == whole
    moderate(character, owner, "hide", questions=[question.pk])
    assert state() == ([], [], 0)
    moderate(character, owner, "restore", questions=[question.pk])
    assert state() == whole
    ban(character, bob, owner)
    unban(character, bob, owner)
    assert state() == (whole[0], [], 1)
    set_like(answer, owner, True)
    edit_answer(answer, alice, "まぐろ")
    assert state() == (whole[0], [], 1)
    delete_post(answer, alice)
    assert state() == ([(1, "bob", 1)], [], 0)


def test_imports_count_towards_the_milestone_but_rank_nobody(ranked, character, answer, tmp_path):
    rows = "".join(f"q,a{n},alice,5\n" for n in range(9))
    (tmp_path / "pairs.csv").write_text(f"question,answer,author,likes\n{rows}")
    import_rows(character, read_import(tmp_path / "pairs.csv", "ja"))
    assert next_milestone(character) == (10, 20)
    assert (ranked(), ranked("likes")) == ([(1, "bob", 1), (1, "alice", 1)], [])


def test_likes_at_the_same_moment_all_count(at_once, ranked, answer):
    fans = [User.objects.create(username=f"fan{n}") for n in range(4)]
    assert at_once([lambda fan=fan: set_like(answer, fan, True) for fan in fans]) == [None] * 4
    assert ranked("likes") == [(1, "alice", 4)]

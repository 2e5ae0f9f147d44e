import random
import re
from datetime import timedelta

import pandas as pd
import pytest
from django.utils import timezone

from chatbots.actions.figures import FIGURES
from chatbots.models import Snapshot
from chatbots.queries import snapshots
from roleplay.actions.deleting import delete_post
from roleplay.actions.likes import set_like
from roleplay.actions.moderation import hide
from roleplay.actions.posts import ask_question
from roleplay.jobs.claims import claim, finish
from roleplay.jobs.requests import waiting_job
from roleplay.models import Origin

WORDS = ["moth", "Moth", "lamp", "wool", "night", "dust", "wing", "42"]


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def day(days):
    return days_ago(days).date().isoformat()


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(snapshots, "SMALL_POSTS", 2)


@pytest.mark.parametrize("is_stored", [False, True])
def test_table_1_equals_an_independent_count(
    request, is_stored, moth, add, teach, table, tick, owner, bob
):
    rng = random.Random(0)

    def sentence():
        return " ".join(rng.choices(WORDS, k=rng.randint(1, 7)))

    questions = [f"{sentence()}, q{number}?" for number in range(25)]
    imported = [
        {"question": rng.choice(questions), "answer": f"{sentence()} (a{n})!", "author": name}
        for n, name in enumerate(rng.choices(["ann", "ben", "cy", ""], k=70))
    ]
    add(imported)
    teach("Who are you?", "A moth.")
    hide(teach("Who are you?", "A hidden troll"), owner)
    ask_question(moth, owner, "Nobody knows… this")
    delete_post(ask_question(moth, bob, "Taken back")[0], bob)
    if is_stored:
        request.getfixturevalue("large")
        assert tick()

    pairs = pd.DataFrame(
        [*imported, {"question": "Who are you?", "answer": "A moth.", "author": "alice"}]
    )
    asked = pd.Series([*pairs.question.unique(), "Nobody knows… this"])
    # A file says who answered, and not who asked.
    answerers, askers = set(pairs.author) - {""}, {"bob", "olive"}
    users = len(answerers | askers)

    def side(texts, authors):
        words = [word for text in texts for word in re.findall("[A-Za-z0-9]+", text)]
        means = [len(words) / len(texts), texts.str.len().mean()]
        return [*means, len(set(words)), len(words), len(authors), len(texts) / users]

    expected = [users, len(pairs), len(asked), *side(asked, askers)]
    expected += [len(pairs), len(pairs) / len(asked), *side(pairs.answer, answerers)]
    found = [float(value) for (value,) in table("posting").values()]
    assert found == pytest.approx(expected, abs=0.0051)


def test_japanese_words_are_morphemes(answer, table):
    found = table("posting", slug="mike")
    # 好き・な・食べ物・は, without the question mark.
    assert found["Words in questions"] == ["4"]
    assert found["Average letters per question"] == ["8.0"]


def test_an_answer_to_a_deleted_question_is_no_pair(teach, table, bob):
    delete_post(teach("Name?", "Moth").question, bob)
    found = table("posting")
    assert (found["Number of answers"], found["Question-answer pairs"]) == (["1"], ["0"])


def test_thresholds_count_from_the_first_post(moth, add, table):
    start = days_ago(100)
    moth.questions.create(text="Ready", key=1, origin=Origin.READY, created_at=days_ago(300))
    times = [start + timedelta(hours=2 * number) for number in range(210)]
    random.Random(0).shuffle(times)
    add({"question": f"Q {at}", "answer": "A", "created_at": at} for at in times)
    unreached = {str(n): ["", ""] for n in (1000, 2000, 5000, 10_000, 12_000, 15_000)}
    assert table("thresholds") == {"100": ["198.0", "8.25"], "200": ["398.0", "16.58"]} | unreached


def test_growth_fans_likes_and_backlog(moth, add, table, web, owner, alice, bob):
    add(
        {
            "question": f"Q{n}",
            "answer": "A",
            "author": name,
            "created_at": days_ago(ago),
            "likes": n,
        }
        for n, (name, ago) in enumerate([("ann", 40), ("ann", 3), ("ben", 3), ("ben", 3)], 1)
    )
    waiting = ask_question(moth, bob, "Waiting?")[0]
    moth.questions.filter(pk=waiting.pk).update(created_at=days_ago(2))
    for fan in (alice, bob):
        set_like(moth.answers.first(), fan, True)

    recent = {start: [*map(int, row)] for start, row in table("growth", span="recent").items()}
    assert len(recent) == 30
    # New questions, answers and likes; active and returning fans; all answers, likes, unanswered.
    assert recent[day(29)] == [0, 0, 0, 0, 0, 1, 1, 0]
    assert recent[day(3)] == [3, 3, 9, 2, 1, 4, 10, 0]
    assert recent[day(2)] == [1, 0, 0, 1, 0, 4, 10, 1]
    assert recent[day(0)] == [0, 0, 2, 2, 1, 4, 12, 1]
    assert next(iter(table("growth"))) == day(40)
    (week,) = web(owner).get("/c/moth/dashboard/").context["figures"].growth["week"]
    assert (week.active, week.returning) == (4, 2)


def test_a_long_history_is_shown_in_whole_weeks(add, table):
    add({"question": f"Q{ago}", "answer": "A", "created_at": days_ago(ago)} for ago in (4000, 9, 0))
    rows = list(table("growth").values())
    assert len(rows) <= 52
    assert (sum(int(row[1]) for row in rows), rows[0][1], rows[-1][5]) == (3, "1", "3")


def test_a_small_collection_is_always_current(teach, table, tick, web, owner):
    for count in (1, 2):
        teach("Name?", f"Moth {count}")
        assert table("posting")["Number of answers"] == [str(count)]
    assert not tick()
    assert "were counted" not in web(owner).get("/c/moth/dashboard/").text


def test_a_large_collection_is_counted_in_the_background(
    large, moth, add, table, tick, web, owner, bob
):
    client = web(owner)
    add((f"Q{number}", "A") for number in range(3))
    assert "a worker counts it" in client.get("/c/moth/dashboard/").text
    assert tick()
    assert "were counted" in client.get("/c/moth/dashboard/").text

    Snapshot.objects.update(rests_until=timezone.now())
    assert not tick(), "nothing has changed"
    ask_question(moth, bob, "New?")
    assert table("posting")["Number of questions"] == ["3"]
    assert tick()
    assert table("posting")["Number of questions"] == ["4"]

    ask_question(moth, bob, "Newer?")
    assert not tick(), "it has only just been counted"
    client.post("/c/moth/dashboard/recount/")
    assert tick()
    assert table("posting")["Number of questions"] == ["5"]
    assert moth.jobs.filter(kind=FIGURES).count() == 1


def test_a_failed_count_is_not_retried_at_once(large, moth, add, tick):
    add((f"Q{number}", "A") for number in range(3))
    finish(claim(waiting_job(moth, FIGURES).pk), "Out of memory")
    assert not tick()
    moth.jobs.update(finished_at=days_ago(1))
    assert tick()

import pytest
from django.db import connection
from django.utils import timezone

from chatbots.actions.usage import record_reply, save_usage
from chatbots.engine.messages import Ranked, Reply
from chatbots.engine.pairs import Pair
from chatbots.models import ReplyCount
from roleplay.actions.characters import create_character
from roleplay.actions.editing import edit_answer


def saying(answer, confident=True):
    return Reply([Ranked("Moth", 1, Pair("Name?", "Moth", answer.revision_id))], confident)


def test_a_reply_makes_no_query(moth, teach, django_assert_num_queries):
    reply = saying(teach("Name?", "Moth"))
    with django_assert_num_queries(0):
        record_reply(moth, reply, "best", 0)


def test_shares_and_times(moth, table):
    for milliseconds in range(1, 101):
        record_reply(moth, Reply(confident=milliseconds > 25), "best", milliseconds / 1000)
        if milliseconds % 40 == 0:
            save_usage()
    record_reply(moth, Reply(), "rules", 2)
    save_usage()
    times = table("times")
    assert times["best"][:2] == ["100", "75.0"]
    assert [*map(int, times["best"][2:])] == pytest.approx([50, 95], rel=0.06)
    assert (times["All methods"][0], times["rules"][:2]) == ("101", ["1", "0.0"])
    assert table("replies")[timezone.localdate().isoformat()] == ["101", "75", "74.26"]


def test_only_confident_replies_count_as_said(moth, teach, alice):
    answer, other = teach("Name?", "Moth"), teach("Age?", "One day")
    for reply in (saying(answer), saying(answer), saying(other, confident=False)):
        record_reply(moth, reply, "best", 0.03)
    edit_answer(answer, alice, "Mr Moth")
    moth.refresh_from_db()
    changes = moth.changes
    save_usage()
    moth.refresh_from_db()
    assert list(moth.answers.order_by("pk").values_list("times_said", flat=True)) == [2, 0]
    assert moth.changes == changes


def test_counts_outlast_a_database_failure_and_a_deleted_character(moth, owner):
    gone = create_character(owner, slug="gone", name="Gone")
    for character in (moth, gone):
        record_reply(character, Reply(), "best", 0.03)
    gone.delete()
    with connection.execute_wrapper(fail_updates):
        save_usage()
    assert not ReplyCount.objects.exists()
    save_usage()
    assert list(ReplyCount.objects.values_list("character", "replies")) == [(moth.pk, 1)]


def fail_updates(execute, sql, *arguments):
    if sql.startswith("UPDATE"):
        raise OSError("The disk is full.")
    return execute(sql, *arguments)


def test_savers_at_once_lose_nothing(at_once, moth, teach):
    answer = teach("Name?", "Moth")

    def chat():
        for _ in range(5):
            record_reply(moth, saying(answer), "best", 0.03)
            save_usage()

    assert at_once([chat] * 4) == [None] * 4
    assert (ReplyCount.objects.get().replies, moth.answers.get().times_said) == (20, 20)

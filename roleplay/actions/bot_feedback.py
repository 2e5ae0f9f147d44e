"""What bots write back about posts. None of it is a change to the training data."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import TypeVar

from django.db.models import F

from roleplay.models import Answer, Question

Value = TypeVar("Value")

# Brief enough not to hold up posting.
IDS_PER_UPDATE = 500


def batches(values: Mapping[int, Value]) -> Iterator[tuple[Value, list[int]]]:
    """Each value, with some of the ids that have it."""
    ids_by_value = defaultdict(list)
    for pk, value in sorted(values.items()):
        ids_by_value[value].append(pk)
    for value, ids in ids_by_value.items():
        for start in range(0, len(ids), IDS_PER_UPDATE):
            yield value, ids[start : start + IDS_PER_UPDATE]


def add_times_said(times_by_revision: Mapping[int, int]) -> None:
    """A revision that has been edited since still counts for its answer."""
    for times, ids in batches(times_by_revision):
        Answer.objects.filter(revisions__in=ids).update(times_said=F("times_said") + times)


def set_bot_weakness(weakness_by_question: Mapping[int, float]) -> None:
    for weakness, ids in batches(weakness_by_question):
        Question.objects.filter(pk__in=ids).update(bot_weakness=weakness)

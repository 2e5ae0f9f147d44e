"""A collection's figures: counted on the spot while it is small, and else read from a snapshot."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Sum
from django.utils import timezone

from chatbots.models import Snapshot
from chatbots.queries.collection import read_collection
from chatbots.queries.growth import Period, growth
from chatbots.queries.posting import hours_to_thresholds, posting_statistics
from roleplay.models import Character, Standing

# Of questions, of answers, and of fans' likes.
SMALL_POSTS, SMALL_LIKES = 1000, 3000


class Figures(NamedTuple):
    posting: dict[str, float | None]
    thresholds: list[tuple[int, float | None]]
    growth: dict[str, list[Period]]
    # None for figures that are current.
    taken_at: datetime | None = None


def count_figures(character: Character) -> Figures:
    collection = read_collection(character)
    return Figures(
        posting_statistics(collection, character.language),
        hours_to_thresholds(collection),
        growth(collection),
    )


def is_small(character: Character) -> bool:
    standings = character.standings.filter(period=Standing.ALL_TIME)
    return not (
        character.answers.all()[SMALL_POSTS:].exists()
        or character.questions.all()[SMALL_POSTS:].exists()
        or standings.aggregate(likes=Sum("likes", default=0))["likes"] > SMALL_LIKES
    )


def figures_of(character: Character) -> Figures | None:
    """None while a large collection awaits its first count."""
    if is_small(character):
        return count_figures(character)
    if not (snapshot := Snapshot.objects.filter(character=character).first()):
        return None
    stored: dict[str, Any] = snapshot.figures
    spans = {span: [Period(*row) for row in rows] for span, rows in stored["growth"].items()}
    return Figures(stored["posting"], stored["thresholds"], spans, snapshot.taken_at)


def collection_mark(character: Character) -> str:
    """Differs when the figures would. `changes` misses new questions."""
    newest = character.questions.order_by("-pk").values_list("pk", flat=True).first()
    return f"{timezone.localdate()} {character.changes} {newest}"


def needs_snapshot(character: Character) -> bool:
    snapshot = Snapshot.objects.filter(character=character).defer("figures").first()
    if (snapshot and snapshot.rests_until > timezone.now()) or is_small(character):
        return False
    return not snapshot or snapshot.mark != collection_mark(character)

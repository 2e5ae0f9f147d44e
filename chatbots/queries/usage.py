"""How often the bot was confident lately, and how fast it was."""

from collections import Counter, defaultdict
from datetime import date, timedelta
from itertools import accumulate
from typing import NamedTuple

from django.db.models import QuerySet, Sum
from django.utils import timezone

from chatbots.models import ReplyCount
from chatbots.models.usage import milliseconds_of
from chatbots.queries.growth import RECENT_DAYS
from roleplay.models import Character


class Usage(NamedTuple):
    # How many replies took each `step_of` time.
    steps: Counter[int]
    confident: int

    @property
    def replies(self) -> int:
        return self.steps.total()

    def milliseconds(self, share: float) -> int | None:
        """The time within which this share of the replies came."""
        steps, wanted = sorted(self.steps), share * self.replies
        for step, so_far in zip(steps, accumulate(self.steps[s] for s in steps), strict=True):
            if so_far >= wanted:
                return round(milliseconds_of(step))
        return None


def recent_days() -> list[date]:
    today = timezone.localdate()
    return [today - timedelta(days=back) for back in reversed(range(RECENT_DAYS))]


def recent_counts(character: Character) -> QuerySet[ReplyCount]:
    return character.reply_counts.filter(day__gte=recent_days()[0])


def usage_by_method(character: Character) -> dict[str, Usage]:
    rows = recent_counts(character).values_list("method", "step").order_by("method")
    steps, confident = defaultdict[str, Counter[int]](Counter), Counter[str]()
    for method, step, replies, sure in rows.annotate(Sum("replies"), Sum("confident")):
        steps[method][step] = replies
        confident[method] += sure
    return {method: Usage(steps[method], confident[method]) for method in steps}


def combined(usages: list[Usage]) -> Usage:
    steps = sum((usage.steps for usage in usages), Counter[int]())
    return Usage(steps, sum(usage.confident for usage in usages))


def replies_by_day(character: Character) -> list[tuple[date, int, int]]:
    """Each recent day, with its replies and those that were confident."""
    rows = recent_counts(character).values_list("day").annotate(Sum("replies"), Sum("confident"))
    found = {row[0]: row for row in rows}
    return [found.get(day, (day, 0, 0)) for day in recent_days()]

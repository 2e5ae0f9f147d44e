"""How a collection and its community have grown, period by period."""

import math
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from django.utils import timezone

from chatbots.queries.collection import Collection, Fan

RECENT_DAYS = 30
FEWEST_PERIODS, MOST_PERIODS = 7, 52


@dataclass
class Day:
    questions: int = 0
    answers: int = 0
    likes: int = 0
    # Questions that got their first answer.
    answered: int = 0
    fans: set[Fan] = field(default_factory=set)
    # Those of `fans` who had been active on an earlier day.
    returning: set[Fan] = field(default_factory=set)


class Period(NamedTuple):
    # Its first day, in ISO form.
    start: str
    questions: int
    answers: int
    likes: int
    active: int
    returning: int
    # These three are as it ended.
    all_answers: int
    all_likes: int
    unanswered: int


def tally_days(collection: Collection, today: int) -> dict[int, Day]:
    """By ordinal. An imported date in the future counts as today."""
    zone, days = timezone.get_default_timezone(), defaultdict[int, Day](Day)

    def day_of(moment: datetime) -> int:
        return min(moment.astimezone(zone).toordinal(), today)

    first_answers: dict[int, int] = {}
    for answer in collection.answers:
        day = day_of(answer.created_at)
        days[day].answers += 1
        days[day].likes += answer.imported_likes
        days[day].fans.add(answer.author)
        first_answers[answer.question_id] = min(day, first_answers.get(answer.question_id, day))
    for question in collection.questions:
        day = day_of(question.created_at)
        days[day].questions += 1
        days[day].fans.add(question.author)
        if question.question_id in first_answers:
            days[max(day, first_answers[question.question_id])].answered += 1
    for fan, moment in collection.likes:
        day = day_of(moment)
        days[day].likes += 1
        days[day].fans.add(fan)
    seen: set[Fan] = set()
    for day in sorted(days):
        days[day].fans.discard("")
        days[day].returning = days[day].fans & seen
        seen |= days[day].fans
    return dict(days)


def periods(days: dict[int, Day], today: int, count: int, length: int) -> list[Period]:
    """`count` periods of `length` days, the last of which ends today."""
    first = today + 1 - count * length
    groups = defaultdict(list)
    for number, day in days.items():
        groups[max((number - first) // length, -1)].append(day)
    found, all_answers, all_likes, unanswered = [], 0, 0, 0
    # Group -1 is all that came before, which only adds to the totals.
    for at in range(-1, count):
        group = groups[at]
        questions, answers = sum(d.questions for d in group), sum(d.answers for d in group)
        likes = sum(day.likes for day in group)
        all_answers, all_likes = all_answers + answers, all_likes + likes
        unanswered += questions - sum(day.answered for day in group)
        found.append(
            Period(
                date.fromordinal(max(first + at * length, 1)).isoformat(),
                questions,
                answers,
                likes,
                len({fan for day in group for fan in day.fans}),
                len({fan for day in group for fan in day.returning}),
                all_answers,
                all_likes,
                unanswered,
            )
        )
    return found[1:]


def growth(collection: Collection) -> dict[str, list[Period]]:
    """The last week as one period, the last days, and the whole history in days or whole weeks."""
    today = timezone.localdate().toordinal()
    days = tally_days(collection, today)
    age = today + 1 - min(days, default=today)
    length = 1 if age <= MOST_PERIODS else 7 * math.ceil(age / 7 / MOST_PERIODS)
    return {
        "week": periods(days, today, 1, 7),
        "recent": periods(days, today, RECENT_DAYS, 1),
        "all": periods(days, today, max(math.ceil(age / length), FEWEST_PERIODS), length),
    }

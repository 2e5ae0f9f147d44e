"""Rankings and milestones, read from the stored standings."""

from collections.abc import Sequence
from datetime import date, timedelta
from itertools import chain, count
from typing import Literal, NamedTuple

from django.db.models import QuerySet, Sum
from django.utils import timezone

from roleplay.models import Character, Standing, User

Measure = Literal["posts", "likes"]


class Place(NamedTuple):
    # None for a fan who has nothing to be ranked by yet.
    rank: int | None
    username: str
    posts: int = 0
    questions: int = 0
    answers: int = 0
    likes: int = 0


class Milestone(NamedTuple):
    answers: int
    goal: int

    @property
    def left(self) -> int:
        return self.goal - self.answers


def periods() -> dict[str, date]:
    today = timezone.localdate()
    monday = today - timedelta(days=today.weekday())
    return {"week": monday, "last_week": monday - timedelta(weeks=1), "all": Standing.ALL_TIME}


class Ranking(NamedTuple):
    """Equal numbers share a rank."""

    character: Character
    period: date = Standing.ALL_TIME
    by: Measure = "posts"

    def above(self, score: int) -> QuerySet[Standing]:
        return self.character.standings.filter(
            period=self.period, user__isnull=False, **{f"{self.by}__gt": score}
        )

    def standings(self) -> QuerySet[Standing]:
        return self.above(0).select_related("user").order_by(f"-{self.by}", "user_id")

    def places(self, standings: Sequence[Standing], skipped: int = 0) -> list[Place]:
        """For a slice of `standings()` that starts after `skipped` of them."""
        scores = [getattr(standing, self.by) for standing in standings]
        # A tie may have begun on an earlier page.
        rank_of = {scores[0]: self.above(scores[0]).count() + 1} if scores and skipped else {}
        return [
            place(rank_of.setdefault(score, position), standing)
            for position, score, standing in zip(count(skipped + 1), scores, standings)
        ]

    def place_of(self, fan: User) -> Place:
        standing = fan.standings.filter(character=self.character, period=self.period).first()
        if standing is None:
            return Place(None, fan.username)
        score = getattr(standing, self.by)
        return place(self.above(score).count() + 1 if score else None, standing)


def place(rank: int | None, of: Standing) -> Place:
    return Place(rank, str(of.user), of.posts, of.questions, of.answers, of.likes)


def next_milestone(character: Character) -> Milestone:
    """The goals are 10, 20, 50, 100, 200, 500 answers, and so on."""
    standings = character.standings.filter(period=Standing.ALL_TIME)
    answers = standings.aggregate(total=Sum("answers", default=0))["total"]
    goals = chain.from_iterable((10**power, 2 * 10**power, 5 * 10**power) for power in count(1))
    return Milestone(answers, next(goal for goal in goals if goal > answers))

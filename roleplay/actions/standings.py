from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet
from django.utils import timezone

from roleplay.actions.changes import lock_character
from roleplay.models import Answer, Character, Like, Question, Standing
from roleplay.queries.posts import visible_answers, visible_questions
from roleplay.queries.ranking import periods

FANS_AT_ONCE = 500


def during(period: date) -> Q | None:
    if period == Standing.ALL_TIME:
        return None
    start = timezone.make_aware(datetime.combine(period, time.min))
    return Q(created_at__gte=start, created_at__lt=start + timedelta(weeks=1))


def tally(
    rows: QuerySet[Question] | QuerySet[Answer] | QuerySet[Like], fan: str, spans: dict[str, date]
) -> Counter[tuple[int | None, date]]:
    counts = {name: Count("pk", filter=during(period)) for name, period in spans.items()}
    return Counter(
        {
            (fan_id, period): count
            for fan_id, *found in rows.values_list(fan).annotate(**counts)
            for period, count in zip(spans.values(), found, strict=True)
            if count
        }
    )


@transaction.atomic
def replace_standings(character: Character, fan_ids: list[int] | None) -> None:
    def by(field: str) -> Q:
        return Q(**{f"{field}__in": fan_ids} if fan_ids else {field: None})

    lock_character(character)
    spans = periods() if fan_ids else {"all": Standing.ALL_TIME}
    own_answers = visible_answers(character).filter(by("author"))
    received = Like.objects.filter(revision__in=own_answers.values("revision"))
    questions = tally(visible_questions(character).filter(by("author")), "author", spans)
    answers = tally(own_answers, "author", spans)
    likes = tally(received if fan_ids else received.none(), "revision__answer__author", spans)
    character.standings.filter(by("user")).delete()
    Standing.objects.bulk_create(
        Standing(
            character=character,
            user_id=key[0],
            period=key[1],
            questions=questions[key],
            answers=answers[key],
            likes=likes[key],
        )
        for key in questions | answers | likes
    )


def count_one_more(character: Character, fan_id: int, column: str) -> None:
    """For what has just been posted or liked, which needs no recount once the fan has this week."""
    current = (periods()["week"], Standing.ALL_TIME)
    rows = character.standings.filter(user=fan_id, period__in=current)
    if rows.update(**{column: F(column) + 1}) < len(current):
        recount(character, [fan_id])


def recount(character: Character, author_ids: Iterable[int | None]) -> None:
    """Counts these fans' visible posts and likes afresh. None stands for posts with no account."""
    authors = set(author_ids)
    if None in authors:
        replace_standings(character, None)
    fan_ids = [author for author in authors if author]
    for start in range(0, len(fan_ids), FANS_AT_ONCE):
        replace_standings(character, fan_ids[start : start + FANS_AT_ONCE])

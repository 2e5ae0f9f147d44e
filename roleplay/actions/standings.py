from collections.abc import Iterable
from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone

from roleplay.actions.changes import lock_character
from roleplay.models import Answer, Character, Like, Question, Standing
from roleplay.queries.posts import visible_answers, visible_questions
from roleplay.queries.ranking import periods


def during(period: date) -> Q | None:
    if period == Standing.ALL_TIME:
        return None
    start = timezone.make_aware(datetime.combine(period, time.min))
    return Q(created_at__gte=start, created_at__lt=start + timedelta(weeks=1))


def count_in(rows: QuerySet[Question | Answer | Like], spans: dict[str, date]) -> dict[str, int]:
    return rows.aggregate(**{name: Count("pk", filter=during(day)) for name, day in spans.items()})


def recount(character: Character, author_ids: Iterable[int | None]) -> None:
    """Counts these fans' visible posts and likes afresh. None stands for posts with no account."""
    for author_id in set(author_ids):
        spans = periods() if author_id else {"all": Standing.ALL_TIME}
        own_answers = visible_answers(character).filter(author=author_id)
        received = Like.objects.filter(revision__in=own_answers.values("revision"))
        with transaction.atomic():
            lock_character(character)
            questions = count_in(visible_questions(character).filter(author=author_id), spans)
            answers = count_in(own_answers, spans)
            likes = count_in(received if author_id else received.none(), spans)
            Standing.objects.filter(character=character, user=author_id).delete()
            Standing.objects.bulk_create(
                Standing(
                    character=character,
                    user_id=author_id,
                    period=period,
                    questions=questions[name],
                    answers=answers[name],
                    likes=likes[name],
                )
                for name, period in spans.items()
                if questions[name] or answers[name] or likes[name]
            )

"""Taking posts out of sight and bringing them back. Callers hold the character's lock."""

from datetime import datetime

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from roleplay.actions.changes import record_change
from roleplay.actions.standings import recount
from roleplay.models import Answer, Character, Origin, Question, Report, Status
from roleplay.queries.posts import readable_questions


def close_reports(questions: QuerySet[Question], answers: QuerySet[Answer]) -> int:
    about = Q(question__in=questions) | Q(answer__in=answers)
    return Report.objects.filter(about, is_open=True).update(is_open=False)


def settle(character: Character, questions: QuerySet[Question], answers: QuerySet[Answer]) -> None:
    """Brings counts, pins and standings in line with the new status of these posts."""
    shown = Answer.objects.filter(
        question=OuterRef("pk"), status=Status.VISIBLE, published_change__isnull=False
    )
    count = shown.values("question").annotate(count=Count("pk")).values("count")
    Question.objects.filter(pk__in=answers.values("question")).update(
        answer_count=Coalesce(Subquery(count), 0)
    )
    gone = answers.exclude(status=Status.VISIBLE)
    Question.objects.filter(official_answer__in=gone).update(official_answer=None)
    affected = (questions, answers, Answer.objects.filter(question__in=questions))
    recount(character, {pk for posts in affected for pk in posts.values_list("author", flat=True)})


def hide_posts(
    character: Character, questions: QuerySet[Question], answers: QuerySet[Answer], when: datetime
) -> int:
    """Gives how many were visible."""
    count = sum(
        posts.filter(status=Status.VISIBLE).update(status=Status.REMOVED, hidden_at=when)
        for posts in (questions, answers)
    )
    close_reports(questions, answers)
    if count:
        record_change(character)
        settle(character, questions, answers)
    return count


def is_asked_anew(question: Question) -> bool:
    if question.origin != Origin.FAN or (question.is_follow_up and not question.parent_id):
        return False
    same = readable_questions(question.character).filter(
        key=question.key, parent=question.parent_id, is_follow_up=question.is_follow_up
    )
    return same.filter(origin=Origin.FAN).exists()


def restore_posts(
    character: Character, questions: QuerySet[Question], answers: QuerySet[Answer]
) -> int:
    """Gives how many were hidden."""
    hidden_questions = list(questions.filter(status=Status.REMOVED))
    hidden_answers = answers.filter(status=Status.REMOVED)
    if not hidden_questions and not hidden_answers.exists():
        return 0
    change = record_change(character)
    for question in hidden_questions:
        if is_asked_anew(question):
            # Its answers must come back too, so it gives up its key to the newer one.
            question.key = -question.pk
        question.status, question.hidden_at = Status.VISIBLE, None
        question.save(update_fields=["key", "status", "hidden_at"])
        question.answers.filter(published_change__isnull=False).update(published_change=change)
    count = hidden_answers.update(status=Status.VISIBLE, hidden_at=None, published_change=change)
    settle(character, questions, answers)
    return count + len(hidden_questions)

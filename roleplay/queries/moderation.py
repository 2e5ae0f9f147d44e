"""The lists that moderators work through. Each reads an index, whatever the number of posts."""

from collections.abc import Iterable
from typing import Any

from django.db.models import BigIntegerField, Count, F, Min, Prefetch, Q, QuerySet, Value
from django.db.models.functions import Cast
from django.http import Http404
from django.shortcuts import get_object_or_404

from roleplay.models import Answer, Character, LogEntry, Question, Report, Status
from roleplay.queries.posts import visible_answers, visible_questions

Post = Question | Answer
# Rows that begin with a question's id and an answer's id, one of which is null.
Queue = QuerySet[Any, Any]

NO_ID = Cast(Value(None), BigIntegerField())


def waiting(character: Character) -> Queue:
    """Newcomers' answers that the bot does not say yet, oldest first."""
    answers = visible_answers(character).filter(is_approved=False)
    return answers.order_by("published_change", "pk").values_list(NO_ID, "pk")


def reported(character: Character) -> Queue:
    """The most reported first."""
    posts = character.reports.filter(is_open=True).values_list("question", "answer")
    return posts.annotate(count=Count("pk"), first=Min("pk")).order_by("-count", "first")


def newest_questions(character: Character) -> Queue:
    return visible_questions(character).order_by("-pk").values_list("pk", NO_ID)


def newest_answers(character: Character) -> Queue:
    return visible_answers(character).order_by("-published_change", "-pk").values_list(NO_ID, "pk")


def hidden(character: Character) -> Queue:
    """The last hidden first."""
    columns = ("q", "a", "hidden_at")
    questions: Queue = character.questions.annotate(q=F("pk"), a=NO_ID).values_list(*columns)
    answers: Queue = character.answers.annotate(q=NO_ID, a=F("pk")).values_list(*columns)
    is_hidden = Q(hidden_at__isnull=False)
    both = questions.filter(is_hidden).union(answers.filter(is_hidden), all=True)
    return both.order_by("-hidden_at", "-a", "-q")


QUEUES = {
    "waiting": waiting,
    "reported": reported,
    "answers": newest_answers,
    "questions": newest_questions,
    "hidden": hidden,
}


def posts_in(character: Character, rows: Iterable[tuple[Any, ...]]) -> list[Post]:
    """The visible or hidden posts of a queue's rows, in order, each with its `open_reports`."""
    ids = [row[:2] for row in rows]
    open_reports = Report.objects.filter(is_open=True).select_related("reporter").order_by("pk")
    reports = Prefetch("reports", open_reports, to_attr="open_reports")
    questions = character.questions.filter(is_published=True).select_related("author")
    answers = character.answers.exclude(published_change=None)
    answers = answers.select_related("author", "question", "revision")
    question_of = questions.prefetch_related(reports).in_bulk([q for q, _a in ids if q])
    answer_of = answers.prefetch_related(reports).in_bulk([a for _q, a in ids if a])
    posts = [question_of.get(q) or answer_of.get(a) for q, a in ids]
    return [post for post in posts if post and post.status != Status.DELETED]


def get_post(character: Character, kind: str, pk: int, *, or_hidden: bool = False) -> Post:
    if kind == Question.kind:
        questions = character.questions.all() if or_hidden else visible_questions(character)
        return get_object_or_404(questions.exclude(status=Status.DELETED), pk=pk)
    if kind == Answer.kind:
        answers = character.answers.all() if or_hidden else visible_answers(character)
        return get_object_or_404(answers.exclude(status=Status.DELETED), pk=pk)
    raise Http404


def log_of(character: Character | None) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(character=character).order_by("-pk")
    return entries.select_related("actor", "fan", "question", "answer__revision")

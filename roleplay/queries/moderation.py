"""The lists that moderators work through. Each reads an index, whatever the number of posts."""

from collections.abc import Iterable
from typing import Any

from django.db.models import BigIntegerField, Count, F, Min, Prefetch, QuerySet, Value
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
    columns = ("question_pk", "answer_pk", "hidden_at")
    questions, answers = (
        posts.filter(hidden_at__isnull=False).annotate(**ids).values_list(*columns)
        for posts, ids in (
            (character.questions, {"question_pk": F("pk"), "answer_pk": NO_ID}),
            (character.answers, {"question_pk": NO_ID, "answer_pk": F("pk")}),
        )
    )
    return questions.union(answers, all=True).order_by("-hidden_at", "-answer_pk", "-question_pk")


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
    if kind not in (Question.kind, Answer.kind):
        raise Http404
    if or_hidden:
        posts = character.questions if kind == Question.kind else character.answers
        return get_object_or_404(posts.exclude(status=Status.DELETED), pk=pk)
    if kind == Question.kind:
        return get_object_or_404(visible_questions(character), pk=pk)
    return get_object_or_404(visible_answers(character), pk=pk)


def log_of(character: Character | None) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(character=character).order_by("-pk")
    return entries.select_related("actor", "fan", "question", "answer__revision")

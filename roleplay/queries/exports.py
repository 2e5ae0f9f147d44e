"""A character's pairs as rows for files, without holding them in memory."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, time
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.module_loading import import_string

from roleplay.exchange.rows import AUTHOR, EXTENDED, LABELLER, ExportedRow, Turn, batches
from roleplay.exchange.selection import Selection
from roleplay.exchange.writing import FORMATS
from roleplay.models import Answer, Character, Origin
from roleplay.queries.posts import sayable_answers, visible_answers

EVERYTHING = Selection()
OLDEST_FIRST = ("pk",)
BEST_FIRST_BY_QUESTION = ("question__key", "question__parent", "-revision__likes", "pk")


def export_file(
    character: Character, format_name: str, selection: Selection = EVERYTHING
) -> Generator[bytes, None, None]:
    format = FORMATS[format_name]
    if format.is_for_training:
        # Extended pairs, unless asked for, would drown the fans' own.
        origins = selection.origin or Origin.values
        selection = replace(selection, origin=origins, with_deleted_questions=False)
    is_preferences = format_name == "trl"
    order = BEST_FIRST_BY_QUESTION if is_preferences else OLDEST_FIRST
    options = {"margin": selection.margin} if is_preferences else {}
    # Closes the cursor before the connection, should the reader stop early.
    with closing(exported_rows(character, selection, order)) as rows:
        yield from format.write(rows, **options)


def exported_rows(
    character: Character, selection: Selection = EVERYTHING, order: Sequence[str] = OLDEST_FIRST
) -> Generator[ExportedRow, None, None]:
    """The selected answers, then the extended pairs."""
    allowed = (sayable_answers if selection.approved_only else visible_answers)(character)
    if not selection.with_deleted_questions:
        allowed = allowed.filter(question__is_erased=False)
    answers = filtered(allowed, selection)
    own = answers.filter(origin__in=selection.origin) if selection.origin else answers
    yield from answer_rows(character, own.order_by(*order), allowed)
    if EXTENDED in (selection.origin or [EXTENDED]):
        yield from extended_rows(character, answers)


def filtered(answers: QuerySet[Answer], selection: Selection) -> QuerySet[Answer]:
    """By all but the origin, which an extended pair does not share with its answer."""
    since, until = selection.since, selection.until
    conditions = {
        "revision__likes__gte": selection.min_likes,
        "revision__likes__lte": selection.max_likes,
        "created_at__gte": since and datetime.combine(since, time.min, UTC),
        "created_at__lte": until and datetime.combine(until, time.max, UTC),
        "felt__in": selection.emotion or None,
    }
    answers = answers.alias(
        felt=Coalesce(NullIf("revision__emotion", Value("")), "revision__predicted_emotion")
    ).filter(**{lookup: value for lookup, value in conditions.items() if value is not None})
    if selection.emotion_by == AUTHOR:
        return answers.exclude(revision__emotion="")
    if selection.emotion_by == LABELLER:
        return answers.filter(revision__emotion="").exclude(revision__predicted_emotion="")
    return answers


def answer_values(
    character: Character, answers: QuerySet[Answer], *more: str
) -> Iterator[dict[str, Any]]:
    pseudonyms = character.contributors.values("pseudonym")
    pseudonym = Coalesce(
        Subquery(pseudonyms.filter(user=OuterRef("author"))),
        Subquery(pseudonyms.filter(user=None, imported_author=OuterRef("imported_author"))),
    )
    yield from answers.values(
        *("pk", "created_at", "is_approved", "revision", "revision__text", "revision__likes"),
        *("revision__emotion", "revision__predicted_emotion", *more),
        pseudonym=pseudonym,
    ).iterator()


def as_row(answer: dict[str, Any], **placing: Any) -> ExportedRow:
    chosen, predicted = answer["revision__emotion"], answer["revision__predicted_emotion"]
    return ExportedRow(
        answer=answer["revision__text"],
        likes=answer["revision__likes"],
        emotion=chosen or predicted or None,
        emotion_by=AUTHOR if chosen else LABELLER if predicted else None,
        author=answer["pseudonym"],
        created_at=answer["created_at"].isoformat(),
        is_approved=answer["is_approved"],
        revision=answer["revision"],
        **placing,
    )


def answer_rows(
    character: Character, answers: QuerySet[Answer], allowed: QuerySet[Answer]
) -> Iterator[ExportedRow]:
    """A link leads only to a row of the same file, and a context only to an allowed answer."""
    parent = {"pk": OuterRef("question__parent")}
    linked = answers.annotate(
        follows=Subquery(answers.filter(**parent).order_by().values("pk")),
        has_context=Exists(allowed.filter(**parent)),
    )
    context = ("question__parent__question__text", "question__parent__revision__text")
    more = ("question__text", "question__is_follow_up", "origin", "follows", "has_context")
    for answer in answer_values(character, linked, *more, *context):
        yield as_row(
            answer,
            question=answer["question__text"],
            id=answer["pk"],
            follows=answer["follows"],
            is_follow_up=answer["question__is_follow_up"],
            origin=answer["origin"],
            extends=None,
            context=Turn(*(answer[text] for text in context)) if answer["has_context"] else None,
        )


def extended_rows(character: Character, answers: QuerySet[Answer]) -> Iterator[ExportedRow]:
    """Each has its answer's likes, emotion, author and time, and goes when that answer goes."""
    for posts in batches(import_string(settings.EXTENDED_PAIRS["read"])(character), 2000):
        wanted = answers.filter(revision__in={revision for revision, _ in posts})
        answer_of = {answer["revision"]: answer for answer in answer_values(character, wanted)}
        for revision, post in posts:
            if answer := answer_of.get(revision):
                yield as_row(
                    answer,
                    question=post,
                    id=None,
                    follows=None,
                    is_follow_up=False,
                    origin=EXTENDED,
                    extends=answer["pk"],
                )

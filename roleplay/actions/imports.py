"""An import commits hidden batches and reveals them at once, so it never holds up posting."""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.utils import timezone
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from roleplay.actions.activity import import_revealed
from roleplay.actions.bulk_insert import insert_like
from roleplay.actions.changes import record_change
from roleplay.actions.search import index_posts
from roleplay.exchange.rows import AUTHOR, Row, batches
from roleplay.models import Answer, Character, Contributor, Import, Origin, Question, Revision
from roleplay.queries.imports import Asked, Stored, Unsaved, missing_rows
from roleplay.queries.posts import visible_questions
from roleplay.text.keys import text_hash

BATCH_SIZE = 1000
ABANDONED_AFTER = timedelta(days=1)


class Imported(NamedTuple):
    added: int
    already_there: int


def import_rows(
    character: Character,
    rows: Sequence[Row],
    origin: Origin = Origin.IMPORT,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Imported:
    """Adds every row that the character lacks, or raises and adds none."""
    unfinished = character.imports.filter(published_change=None)
    for abandoned in unfinished.filter(started_at__lt=timezone.now() - ABANDONED_AFTER):
        discard(abandoned)
    character.refresh_from_db(fields=["changes"])
    compared_at = character.changes
    missing = missing_rows(character, rows)
    if missing.size:
        run = character.imports.create()
        try:
            saved = write_hidden(run, rows, missing.pairs, origin, progress)
            extended = [
                ((saved[answer.position] if isinstance(answer, Unsaved) else answer).revision, post)
                for answer, post in missing.extended
            ]
            reveal(run, compared_at, extended)
        except BaseException:
            discard(run)
            raise
        import_revealed(run)
    return Imported(missing.size, len(rows) - missing.size)


def stored_questions(character: Character, wanted: set[Asked]) -> dict[Asked, int]:
    # Follow-ups that have lost their parents may be about anything, so none is shared.
    questions = visible_questions(character).exclude(is_follow_up=True, parent=None)
    rows = questions.values_list("pk", *Asked._fields).iterator()
    return {asked: pk for pk, *fields in rows if (asked := Asked(*fields)) in wanted}


def write_hidden(
    run: Import,
    rows: Sequence[Row],
    missing: dict[int, Asked],
    origin: Origin,
    progress: Callable[[int, int], None],
) -> dict[int, Stored]:
    question_ids = stored_questions(run.character, set(missing.values()))
    saved: dict[int, Stored] = {}
    for positions in batches(sorted(missing), BATCH_SIZE):
        batch = [(missing[position], rows[position]) for position in positions]
        with transaction.atomic():
            question_ids |= write_questions(
                run, origin, ((asked, row) for asked, row in batch if asked not in question_ids)
            )
            answers = write_answers(run, origin, [(question_ids[a], row) for a, row in batch])
        saved.update(zip(positions, answers, strict=True))
        progress(len(saved), len(missing))

    links = (
        Question(pk=pk, parent_id=saved[asked.parent.position].answer)
        for asked, pk in question_ids.items()
        if isinstance(asked.parent, Unsaved)
    )
    for some in batches(links, BATCH_SIZE):
        Question.objects.bulk_update(some, ["parent"])
    return saved


def write_questions(
    run: Import, origin: Origin, wanted: Iterable[tuple[Asked, Row]]
) -> dict[Asked, int]:
    times: dict[Asked, datetime] = {}
    for asked, row in wanted:
        times.setdefault(asked, row.created_at or run.started_at)
    ids = insert_like(
        Question(character=run.character, imported_by=run, origin=origin, is_published=False),
        ("text", "key", "is_follow_up", "parent_id", "created_at"),
        (
            (text, text_hash(text), is_follow_up, parent if isinstance(parent, int) else None, time)
            for (text, is_follow_up, parent), time in times.items()
        ),
    )
    saved = dict(zip(times, ids, strict=True))
    index_posts(
        Question(pk=pk, character_id=run.character_id, text=asked.text)
        for asked, pk in saved.items()
    )
    return saved


def write_answers(run: Import, origin: Origin, batch: list[tuple[int, Row]]) -> list[Stored]:
    rows = [row for _question, row in batch]
    answer_ids = insert_like(
        Answer(character=run.character, imported_by=run, origin=origin),
        ("question_id", "imported_author", "created_at"),
        ((question, row.author, row.created_at or run.started_at) for question, row in batch),
    )
    revision_ids = insert_like(
        Revision(character=run.character),
        ("answer_id", "text", "imported_likes", "created_at", "emotion", "predicted_emotion"),
        (
            (pk, row.answer, row.likes, row.created_at or run.started_at, *emotions_of(row))
            for pk, row in zip(answer_ids, rows, strict=True)
        ),
    )
    run.answers.filter(pk__gte=answer_ids[0]).update(
        revision=Subquery(Revision.objects.filter(answer=OuterRef("pk")).values("pk"))
    )
    index_posts(
        Revision(pk=pk, character_id=run.character_id, text=row.answer)
        for pk, row in zip(revision_ids, rows, strict=True)
    )
    names = {row.author for row in rows} - {""}
    Contributor.objects.bulk_create(
        (Contributor(character_id=run.character_id, imported_author=name) for name in names),
        ignore_conflicts=True,
    )
    return list(map(Stored, answer_ids, revision_ids))


def emotions_of(row: Row) -> tuple[str, str]:
    """The author's and the predicted one: a prediction must never pass for an author's choice."""
    return (row.emotion, "") if row.emotion_by == AUTHOR else ("", row.emotion)


@transaction.atomic
def reveal(run: Import, compared_at: int, extended: list[tuple[int, str]]) -> None:
    change = record_change(run.character)
    if run.character.imports.filter(published_change__gt=compared_at).exists():
        # It may have brought the same rows.
        raise ValidationError(_("Another import finished meanwhile. Nothing was added: try again."))
    run.answers.update(published_change=change)
    run.questions.update(is_published=True)
    # Filtered by question alone, so that no planner scans the whole import for each question.
    of_question = Answer.objects.filter(question=OuterRef("pk")).values("question")
    added = of_question.annotate(count=Count("pk", filter=Q(imported_by=run))).values("count")
    Question.objects.filter(pk__in=run.answers.values("question")).update(
        answer_count=F("answer_count") + Subquery(added)
    )
    # They cannot be hidden, and may extend answers that are already visible.
    for some in batches(extended, BATCH_SIZE):
        import_string(settings.EXTENDED_PAIRS["write"])(some)
    Import.objects.filter(pk=run.pk).update(published_change=change)


def discard(run: Import) -> None:
    # An interruption just after the reveal must not take back what people can already see.
    Import.objects.filter(pk=run.pk, published_change=None).delete()

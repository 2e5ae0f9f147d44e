"""An import commits hidden batches and reveals them at once, so it never holds up posting."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timedelta
from typing import NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, F, OuterRef, Q, Subquery
from django.utils import timezone

from roleplay.actions.changes import record_change
from roleplay.exchange.links import parents_first
from roleplay.exchange.rows import Row
from roleplay.models import Answer, Character, Contributor, Import, Origin, Question, Revision
from roleplay.queries.posts import visible_questions
from roleplay.text.keys import text_hash

BATCH_SIZE = 1000
ABANDONED_AFTER = timedelta(days=1)

T = TypeVar("T")


class Imported(NamedTuple):
    added: int
    already_there: int


class Unsaved(NamedTuple):
    """Stands for the answer of a row until it has a primary key."""

    position: int


class Asked(NamedTuple):
    """Imports share a question only on exactly equal text, so exports give back each spelling."""

    parent: int | Unsaved | None
    text: str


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
    if missing:
        run = character.imports.create()
        try:
            write_hidden(run, rows, missing, origin, progress)
            reveal(run, compared_at)
        except BaseException:
            discard(run)
            raise
    return Imported(len(missing), len(rows) - len(missing))


def missing_rows(character: Character, rows: Sequence[Row]) -> dict[int, Asked]:
    """Positions of the rows to add. Each stored answer accounts for one equal row, not for all."""
    stored: dict[tuple[Asked, str], deque[int]] = defaultdict(deque)
    # Removed answers count too: importing a file again must not bring them back.
    revisions = Revision.objects.filter(character=character, answer__published_change__isnull=False)
    for parent_id, question, text, answer_id in revisions.order_by("pk").values_list(
        "answer__question__parent", "answer__question__text", "text", "answer"
    ):
        stored[Asked(parent_id, question), text].append(answer_id)

    answers: dict[int, int | Unsaved] = {}
    missing = {}
    for position, parent in parents_first(rows):
        asked = Asked(None if parent is None else answers[parent], rows[position].question)
        if equal := stored.get((asked, rows[position].answer)):
            answers[position] = equal.popleft()
        else:
            answers[position] = Unsaved(position)
            missing[position] = asked
    return missing


def batches(items: Sequence[T]) -> Iterator[Sequence[T]]:
    return (items[start : start + BATCH_SIZE] for start in range(0, len(items), BATCH_SIZE))


def write_hidden(
    run: Import,
    rows: Sequence[Row],
    missing: dict[int, Asked],
    origin: Origin,
    progress: Callable[[int, int], None],
) -> None:
    stored = visible_questions(run.character).exclude(is_follow_up=True, parent=None)
    question_ids = {
        Asked(parent, text): pk for parent, text, pk in stored.values_list("parent", "text", "pk")
    }
    answer_ids: dict[int, int] = {}
    for positions in batches(sorted(missing)):
        batch = [(missing[position], rows[position]) for position in positions]
        with transaction.atomic():
            question_ids |= write_questions(
                run, origin, ((asked, row) for asked, row in batch if asked not in question_ids)
            )
            answers = write_answers(run, origin, [(question_ids[a], row) for a, row in batch])
        answer_ids.update(zip(positions, (answer.pk for answer in answers), strict=True))
        progress(len(answer_ids), len(missing))

    links = [
        Question(pk=pk, parent_id=answer_ids[asked.parent.position])
        for asked, pk in question_ids.items()
        if isinstance(asked.parent, Unsaved)
    ]
    for some in batches(links):
        Question.objects.bulk_update(some, ["parent"])


def write_questions(
    run: Import, origin: Origin, wanted: Iterable[tuple[Asked, Row]]
) -> dict[Asked, int]:
    questions: dict[Asked, Question] = {}
    for asked, row in wanted:
        if asked not in questions:
            questions[asked] = Question(
                character_id=run.character_id,
                imported_by_id=run.pk,
                origin=origin,
                created_at=row.created_at or run.started_at,
                text=asked.text,
                key=text_hash(asked.text),
                parent_id=asked.parent if isinstance(asked.parent, int) else None,
                is_follow_up=asked.parent is not None,
                is_published=False,
            )
    Question.objects.bulk_create(questions.values())
    return {asked: question.pk for asked, question in questions.items()}


def write_answers(run: Import, origin: Origin, batch: list[tuple[int, Row]]) -> list[Answer]:
    answers = Answer.objects.bulk_create(
        Answer(
            character_id=run.character_id,
            imported_by_id=run.pk,
            origin=origin,
            created_at=row.created_at or run.started_at,
            question_id=question_id,
            imported_author=row.author,
        )
        for question_id, row in batch
    )
    Revision.objects.bulk_create(
        Revision(
            character_id=run.character_id,
            answer_id=answer.pk,
            created_at=answer.created_at,
            text=row.answer,
            emotion=row.emotion,
            imported_likes=row.likes,
        )
        for answer, (_, row) in zip(answers, batch, strict=True)
    )
    run.answers.filter(pk__gte=answers[0].pk).update(
        revision=Subquery(Revision.objects.filter(answer=OuterRef("pk")).values("pk"))
    )
    names = {answer.imported_author for answer in answers} - {""}
    Contributor.objects.bulk_create(
        (Contributor(character_id=run.character_id, imported_author=name) for name in names),
        ignore_conflicts=True,
    )
    return answers


@transaction.atomic
def reveal(run: Import, compared_at: int) -> None:
    change = record_change(run.character)
    if run.character.imports.filter(published_change__gt=compared_at).exists():
        # It may have brought the same rows.
        raise ValidationError("Another import finished meanwhile. Nothing was added: try again.")
    run.answers.update(published_change=change)
    run.questions.update(is_published=True)
    # Filtered by question alone, so that no planner scans the whole import for each question.
    of_question = Answer.objects.filter(question=OuterRef("pk")).values("question")
    added = of_question.annotate(count=Count("pk", filter=Q(imported_by=run))).values("count")
    Question.objects.filter(pk__in=run.answers.values("question")).update(
        answer_count=F("answer_count") + Subquery(added)
    )
    Import.objects.filter(pk=run.pk).update(published_change=change)


def discard(run: Import) -> None:
    # An interruption just after the reveal must not take back what people can already see.
    Import.objects.filter(pk=run.pk, published_change=None).delete()

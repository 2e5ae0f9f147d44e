"""What a file would add to a character."""

from collections import defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.db.models import Q
from django.utils.module_loading import import_string

from roleplay.exchange.links import parents_first, positions_by_id
from roleplay.exchange.rows import Row
from roleplay.models import Character, Origin, Revision, Status
from roleplay.text.keys import text_hash


class Stored(NamedTuple):
    answer: int
    revision: int


class Unsaved(NamedTuple):
    """Stands for the answer of a row until it has a primary key."""

    position: int


class Asked(NamedTuple):
    """Imports share a question only on exactly equal text, so exports give back each spelling."""

    text: str
    is_follow_up: bool
    parent: int | Unsaved | None


class Missing(NamedTuple):
    # By the row's position.
    pairs: dict[int, Asked]
    # Each extended pair's answer and post.
    extended: list[tuple[Stored | Unsaved, str]]

    @property
    def size(self) -> int:
        return len(self.pairs) + len(self.extended)


def stored_pairs(character: Character, texts: set[str]) -> dict[tuple[Asked, str], deque[Stored]]:
    """Hidden answers count too: importing a file again must not bring them back."""
    stored: dict[tuple[Asked, str], deque[Stored]] = defaultdict(deque)
    revisions = Revision.objects.filter(character=character, answer__published_change__isnull=False)
    asked = (f"answer__question__{field}" for field in Asked._fields)
    rows = revisions.order_by("pk").values_list("pk", "answer", "text", *asked)
    for revision, answer, text, question, is_follow_up, parent in rows.iterator():
        if text in texts:
            # A filtered export may hold a follow-up without its link.
            for link in {parent, None}:
                stored[Asked(question, is_follow_up, link), text].append(Stored(answer, revision))
    return stored


def erased_pairs(character: Character) -> dict[object, Stored]:
    """Their words are gone, so an older export's row is known by its time, to the microsecond."""
    erased = character.answers.filter(
        Q(status=Status.DELETED) | Q(question__status=Status.DELETED) | Q(question__is_erased=True),
        origin=Origin.FAN,
    )
    rows = erased.values_list("created_at", "pk", "revision")
    return {time: Stored(answer, revision) for time, answer, revision in rows}


def missing_rows(character: Character, rows: Sequence[Row]) -> Missing:
    """Each stored answer accounts for one equal row, not for all."""
    stored = stored_pairs(character, {row.answer for row in rows})
    erased = erased_pairs(character)
    answers: dict[int, Stored | Unsaved] = {}
    pairs = {}
    for position, parent_position in parents_first(rows):
        row = rows[position]
        parent = None if parent_position is None else answers[parent_position]
        asked = Asked(
            row.question,
            row.is_follow_up or parent is not None,
            parent.answer if isinstance(parent, Stored) else parent,
        )
        if row.created_at in erased:
            answers[position] = erased[row.created_at]
        elif equal := stored.get((asked, row.answer)):
            answers[position] = equal.popleft()
        else:
            answers[position] = Unsaved(position)
            pairs[position] = asked
    return Missing(pairs, missing_extended(character, rows, answers))


def missing_extended(
    character: Character, rows: Sequence[Row], answers: dict[int, Stored | Unsaved]
) -> list[tuple[Stored | Unsaved, str]]:
    named = positions_by_id(rows)
    wanted = {}
    for row in rows:
        if row.extends:
            answer = answers[named[row.extends]]
            revision = answer.revision if isinstance(answer, Stored) else answer
            wanted[revision, text_hash(row.question)] = answer, row.question
    if wanted:
        for revision, post in import_string(settings.EXTENDED_PAIRS["read"])(character):
            wanted.pop((revision, text_hash(post)), None)
    return list(wanted.values())

"""A pair as a file holds it."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

AUTHOR, LABELLER = "author", "labeller"
# The origin of an extended pair.
EXTENDED = "extended"

T = TypeVar("T")
# A row's number, and the text of its cells by column.
Cells = tuple[int, dict[str, str]]


class Row(NamedTuple):
    question: str
    answer: str
    likes: int = 0
    emotion: str = ""
    emotion_by: str = AUTHOR
    author: str = ""
    created_at: datetime | None = None
    # The row's name, and the name of the row whose answer its question follows up.
    id: str = ""
    follows: str = ""
    # Says so when that row is not in the file.
    is_follow_up: bool = False
    # For an extended pair, the name of the row whose answer it repeats.
    extends: str = ""
    # Where it stands in its file, for messages.
    number: int = 0


class Turn(NamedTuple):
    question: str
    answer: str


class ExportedRow(NamedTuple):
    question: str
    answer: str
    likes: int
    emotion: str | None
    emotion_by: str | None
    author: str | None
    created_at: str
    # The answer's primary key, which an extended pair has in `extends` instead.
    id: int | None
    follows: int | None
    is_follow_up: bool
    origin: str
    extends: int | None
    is_approved: bool
    # The last two are no columns.
    revision: int
    # What a follow-up follows, even if that row is filtered out.
    context: Turn | None = None

    @property
    def record(self) -> dict[str, Any]:
        return dict(zip(COLUMNS, self, strict=False))

    @property
    def turns(self) -> list[Turn]:
        own = Turn(self.question, self.answer)
        return [self.context, own] if self.context else [own]

    @property
    def facts(self) -> dict[str, Any]:
        """For formats that have their own places for the texts and the id."""
        return {c: value for c, value in self.record.items() if c not in (*Turn._fields, "id")}

    @property
    def prompt(self) -> str:
        """For formats without turns: the question, under any exchange that it follows."""
        return "\n".join([*(self.context or ()), self.question])


# With their types, under the names that Arrow and Hugging Face share.
COLUMNS = {
    "question": "string",
    "answer": "string",
    "likes": "int64",
    "emotion": "string",
    "emotion_by": "string",
    "author": "string",
    "created_at": "string",
    "id": "int64",
    "follows": "int64",
    "is_follow_up": "bool",
    "origin": "string",
    "extends": "int64",
    "is_approved": "bool",
}


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def json_line(value: object) -> str:
    # Readers that use `splitlines()` would break a line at these three.
    line = json.dumps(value, ensure_ascii=False)
    for separator in "\x85\u2028\u2029":
        line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line + "\n"


def row_error(number: int, cause: str) -> ValidationError:
    return ValidationError(_("Row %(number)d: %(cause)s") % {"number": number, "cause": cause})

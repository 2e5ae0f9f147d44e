"""A pair as a file holds it."""

from datetime import datetime
from typing import NamedTuple

from django.core.exceptions import ValidationError


class Row(NamedTuple):
    question: str
    answer: str
    likes: int = 0
    emotion: str = ""
    author: str = ""
    created_at: datetime | None = None
    # The row's name, and the name of the row whose answer its question follows up.
    id: str = ""
    follows: str = ""
    # Where it stands in its file, for messages.
    number: int = 0


class ExportedRow(NamedTuple):
    question: str
    answer: str
    likes: int
    emotion: str | None
    author: str | None
    created_at: str
    id: int
    follows: int | None
    origin: str


def row_error(number: int, cause: str) -> ValidationError:
    return ValidationError(f"Row {number}: {cause}")

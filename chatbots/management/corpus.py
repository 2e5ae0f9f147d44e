"""Corpora of posts and replies, as `extend_pairs` and `pretrain` read them."""

from collections.abc import Callable, Iterator
from pathlib import Path

from django.core.exceptions import ValidationError

from roleplay.exchange.reading import read_rows

MOST_ROWS = 50_000_000
HELP = "CSV or JSON Lines, plain or gzipped, with the columns question and answer"


def read_corpus(
    path: Path, language: str, warn: Callable[[str], None]
) -> Iterator[tuple[str, str]]:
    """Rows with an empty or over-long text are left out: crawled text always has some."""
    left_out, first_cause, is_empty = 0, "", True

    def leave_out(error: ValidationError) -> None:
        nonlocal left_out, first_cause
        left_out, first_cause = left_out + 1, first_cause or error.messages[0]

    for row in read_rows(path, MOST_ROWS, language, leave_out=leave_out):
        is_empty = False
        yield row.question, row.answer
    if is_empty:
        raise ValidationError(f"The corpus holds no pairs. {first_cause}".strip())
    if left_out:
        warn(f"Rows left out: {left_out:,}, starting with this one. {first_cause}")

"""Corpora of posts and replies, as `extend_pairs` and `pretrain` read them."""

from collections.abc import Iterator
from pathlib import Path

from roleplay.exchange.reading import read_rows

MOST_ROWS = 50_000_000
HELP = "CSV or JSON Lines, plain or gzipped, with the columns question and answer"


def read_corpus(path: Path, language: str) -> Iterator[tuple[str, str]]:
    """Rows with an empty or over-long text are left out: crawled text always has some."""
    return (
        (row.question, row.answer)
        for row in read_rows(path, MOST_ROWS, language, skip_invalid=True)
    )

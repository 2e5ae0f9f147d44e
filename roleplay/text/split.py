"""The 2018 paper's 0.8 / 0.1 / 0.1 split."""

from typing import Literal

from roleplay.text.keys import text_hash

Split = Literal["train", "dev", "test"]


def split_of(question: str) -> Split:
    """Decided by the question alone, so it never moves or falls into two splits."""
    tenth = text_hash(question) % 10
    return "test" if tenth == 9 else "dev" if tenth == 8 else "train"

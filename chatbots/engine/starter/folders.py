"""Where starter weights are found."""

from collections.abc import Mapping
from pathlib import Path

SHIPPED = Path(__file__).parent
ENCODER = "encoder"
QUESTIONS = "ja-questions"


def labeller_starter(language: str) -> str:
    return f"{language}-labeller"


def generator_starter(language: str, preset: str) -> str:
    return f"{language}-generator-{preset}"


def find_starter(name: str, own: Mapping[str, Path]) -> Path | None:
    """`name` is one of the above, or a language for its seq2seq model and bag encoder."""
    return own.get(name) or (SHIPPED / name if (SHIPPED / name).is_dir() else None)

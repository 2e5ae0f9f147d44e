"""Where starter weights are found."""

from pathlib import Path

SHIPPED = Path(__file__).parent
ENCODER = "encoder"
QUESTIONS = "ja-questions"


def seq2seq_name(language: str) -> str:
    return f"{language}-seq2seq"


def find_starter(name: str, own: Path | None) -> Path | None:
    return next((root / name for root in (own, SHIPPED) if root and (root / name).is_dir()), None)

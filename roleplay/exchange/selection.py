from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from roleplay.exchange.trl_file import DEFAULT_MARGIN


@dataclass(frozen=True)
class Selection:
    """Which pairs an export holds. An empty filter lets everything through."""

    min_likes: int | None = None
    max_likes: int | None = None
    # Days in UTC, both included.
    since: date | None = None
    until: date | None = None
    emotion: Sequence[str] = ()
    emotion_by: str = ""
    origin: Sequence[str] = ()
    approved_only: bool = False
    # Answers whose question has been deleted, and now reads as a stand-in text.
    with_deleted_questions: bool = True
    # For preference pairs: the likes by which the chosen answer leads.
    margin: int = DEFAULT_MARGIN

"""What the engine learns from."""

from collections.abc import Callable
from typing import NamedTuple

# Takes the share of the work that is done, from 0 to 1.
Progress = Callable[[float], None]
# Takes the name of the stage, and the share of the whole run that is done.
Report = Callable[[str, float], None]


class Pair(NamedTuple):
    question: str
    answer: str
    # The caller's name for this pair. The site uses the id of the answer's revision.
    id: int = 0
    likes: int = 0
    emotion: str | None = None
    # For a follow-up question, the text of the answer that it follows.
    follows: str | None = None
    pinned: bool = False
    # The question is a post from another corpus, not one that a fan asked.
    extended: bool = False

    @property
    def asks(self) -> bool:
        return "?" in self.question or "？" in self.question

    def weight(self, cap: int) -> int:
        """The 1 keeps unliked pairs; the cap stops one viral answer becoming the character."""
        return min(1 + self.likes, cap)

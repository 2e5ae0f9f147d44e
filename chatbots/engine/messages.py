"""What a bot is asked, and what it replies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chatbots.engine.pairs import Pair


@dataclass(frozen=True)
class Request:
    question: str
    emotion: str | None = None
    # Texts to choose among, in place of the character's answers.
    candidates: Sequence[str] | None = None
    # The bot's last reply in this conversation.
    previous: str | None = None


@dataclass(frozen=True)
class Ranked:
    answer: str
    score: float
    source: Pair | None = None
    # Each signal's part of the score.
    parts: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Reply:
    ranked: Sequence[Ranked] = ()
    confident: bool = False

    @property
    def answer(self) -> str | None:
        return self.ranked[0].answer if self.ranked else None

    @property
    def source(self) -> Pair | None:
        return self.ranked[0].source if self.ranked else None

    @property
    def emotion(self) -> str | None:
        return self.source.emotion if self.source else None

"""What a bot is asked, and what it replies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from chatbots.engine.pairs import Pair

MOST_RANKED = 10


@dataclass(frozen=True)
class Request:
    question: str
    emotion: str | None = None
    # Texts to choose among, in place of the character's answers.
    candidates: Sequence[str] | None = None
    # The bot's last reply in this conversation.
    previous: str | None = None
    # A generator orders the top ten of `search`, in place of writing.
    rerank: bool = False
    # Also find the best reply for each likely emotion.
    each_emotion: bool = False


@dataclass(frozen=True)
class Ranked:
    answer: str
    score: float
    source: Pair | None = None
    # Each signal's part of the score.
    parts: Mapping[str, float] = field(default_factory=dict)
    # Known for the first reply, for those of `by_emotion`, and for all of a generator's.
    emotion: str | None = None


@dataclass(frozen=True)
class Reply:
    ranked: Sequence[Ranked] = ()
    confident: bool = False
    by_emotion: Sequence[Ranked] = ()

    @property
    def answer(self) -> str | None:
        return self.ranked[0].answer if self.ranked else None

    @property
    def source(self) -> Pair | None:
        return self.ranked[0].source if self.ranked else None

    @property
    def emotion(self) -> str | None:
        return self.ranked[0].emotion if self.ranked else None

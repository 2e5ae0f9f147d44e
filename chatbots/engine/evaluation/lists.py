"""Lists of candidates whose right ones are known, as tables of signal values."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbots.engine.bot import Bot
from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.engine.ranking import measure
from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.signals.table import FIT_SIGNALS


class Listing(NamedTuple):
    values: NDArray[np.float64]  # (candidates, signals)
    is_right: NDArray[np.bool_]  # (candidates,)


def signal_values(candidates: Sequence[Candidate], names: Sequence[str]) -> NDArray[np.float64]:
    return np.array([[each.signals.get(name, 0.0) for name in names] for each in candidates])


def with_distractors(pairs: Sequence[Pair], size: int, seed: int) -> Iterator[list[str]]:
    """For each pair, its answer and then other pairs' answers."""
    rng, answers = random.Random(seed), sorted({pair.answer for pair in pairs})
    for pair in pairs:
        others = [a for a in rng.sample(answers, min(size, len(answers))) if a != pair.answer]
        yield [pair.answer, *others[: size - 1]]


def fit_listings(bot: Bot, pairs: Sequence[Pair], size: int) -> Iterator[Listing]:
    """Each answer among others, judged by its words alone: the bot may have the pair indexed."""
    for pair, answers in zip(pairs, with_distractors(pairs, size, seed=0), strict=True):
        candidates = [Candidate(answer, []) for answer in answers]
        measure(bot.query(Request(pair.question)), candidates, FIT_SIGNALS)
        yield Listing(signal_values(candidates, FIT_SIGNALS), np.arange(len(answers)) == 0)

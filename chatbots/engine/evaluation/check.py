"""The check that keeps a clearly worse version from going live."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from chatbots.engine.bot import Bot
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.emotion.served import Decoding
from chatbots.engine.evaluation.lists import fit_listings
from chatbots.engine.held_out import FEWEST, unseen
from chatbots.engine.method_names import DEFAULT_GENERATOR
from chatbots.engine.pairs import Pair
from chatbots.engine.signals.table import FIT_SIGNALS
from roleplay.text.emotions import EMOTIONS

MOST_QUESTIONS, LIST_SIZE = 200, 8
SMALLEST_DROP = 0.05
# One-sided, at 1%: retraining is frequent, and chance alone should seldom stop it.
CRITICAL_Z = 2.33

Part = TypeVar("Part")


@dataclass(frozen=True)
class Verdict:
    questions: int
    # How often each ranks the real answer first of LIST_SIZE. None with too few questions.
    new: float | None = None
    live: float | None = None
    is_worse: bool = False


def ranker_is_right(bot: Bot, pairs: list[Pair]) -> np.ndarray:
    weights = [bot.parts.manifest.weights.signals.get(name, 0.0) for name in FIT_SIGNALS]
    scores = [listing.values @ weights for listing in fit_listings(bot, pairs, LIST_SIZE)]
    return np.array([(each[0] > each[1:]).all() for each in scores])


def generator_is_right(generator: Generator, pairs: list[Pair]) -> np.ndarray:
    """Among a group's answers, by how much likelier each is after this question than the others."""
    network, is_right = generator.networks[DEFAULT_GENERATOR], []
    for start in range(0, len(pairs), LIST_SIZE):
        group = pairs[start : start + LIST_SIZE]
        answers = [pair.answer for pair in group]
        emotions = [EMOTIONS.index(pair.emotion) for pair in group]
        scored = [Decoding(network, pair.question).score(answers, emotions) for pair in group]
        table = np.array([[each.log_likelihood for each in row] for row in scored])
        is_right += list((table - table.mean(0)).argmax(1) == np.arange(len(group)))
    return np.array(is_right)


def compare(
    is_right: Callable[[Part, list[Pair]], np.ndarray],
    new: Part,
    live: Part | None,
    pairs: list[Pair],
) -> Verdict:
    pairs = pairs[:MOST_QUESTIONS]
    if len(pairs) < FEWEST:
        return Verdict(len(pairs))
    now = is_right(new, pairs)
    if not live:
        return Verdict(len(pairs), float(now.mean()))
    before = is_right(live, pairs)
    lost, won = int((before & ~now).sum()), int((now & ~before).sum())
    # McNemar's test on the questions where the two differ.
    is_worse = lost - won > max(SMALLEST_DROP * len(pairs), CRITICAL_Z * math.sqrt(lost + won))
    return Verdict(len(pairs), float(now.mean()), float(before.mean()), is_worse)


def check_ranker(new: Bot, live: Bot | None) -> Verdict:
    pairs = unseen(new.parts.pairs, live.parts.pairs if live else ())
    return compare(ranker_is_right, new, live, pairs)


def check_generator(new: Generator, live: Generator | None) -> Verdict:
    """Whoever asks for another preset wants it, better or not."""
    live = live if live and live.preset == new.preset else None
    return compare(generator_is_right, new, live, unseen(new.pairs, live.pairs if live else ()))

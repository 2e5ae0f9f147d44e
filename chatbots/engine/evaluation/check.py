"""The check that keeps a clearly worse version from going live."""

import math
from dataclasses import dataclass

import numpy as np

from chatbots.engine.bot import Bot
from chatbots.engine.evaluation.lists import fit_listings
from chatbots.engine.held_out import FEWEST, hold_out
from chatbots.engine.pairs import Pair
from chatbots.engine.signals.table import FIT_SIGNALS
from roleplay.text.keys import text_hash

MOST_QUESTIONS, LIST_SIZE = 200, 8
SMALLEST_DROP = 0.05
# One-sided, at 1%: retraining is frequent, and chance alone should seldom stop it.
CRITICAL_Z = 2.33


@dataclass(frozen=True)
class Verdict:
    questions: int
    # How often each ranks the real answer first of LIST_SIZE. None with too few questions.
    new: float | None = None
    live: float | None = None
    is_worse: bool = False


def right_first(bot: Bot, pairs: list[Pair]) -> np.ndarray:
    weights = [bot.parts.manifest.weights.signals.get(name, 0.0) for name in FIT_SIGNALS]
    scores = [listing.values @ weights for listing in fit_listings(bot, pairs, LIST_SIZE)]
    return np.array([(each[0] > each[1:]).all() for each in scores])


def check(new: Bot, live: Bot | None) -> Verdict:
    """Compare on questions that neither version trained on, or learned its weights from."""
    pairs = hold_out(new.parts.pairs).checking
    if live:
        seen = {text_hash(pair.question) for pair in hold_out(live.parts.pairs).training}
        pairs = [pair for pair in pairs if text_hash(pair.question) not in seen]
    pairs = pairs[:MOST_QUESTIONS]
    if len(pairs) < FEWEST:
        return Verdict(len(pairs))
    now = right_first(new, pairs)
    if not live:
        return Verdict(len(pairs), float(now.mean()))
    before = right_first(live, pairs)
    lost, won = int((before & ~now).sum()), int((now & ~before).sum())
    # McNemar's test on the questions where the two differ.
    is_worse = lost - won > max(SMALLEST_DROP * len(pairs), CRITICAL_Z * math.sqrt(lost + won))
    return Verdict(len(pairs), float(now.mean()), float(before.mean()), is_worse)

"""Learning how much each signal counts."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, minimize
from scipy.special import logsumexp

from chatbots.engine.bot import Bot
from chatbots.engine.evaluation.lists import Listing, fit_listings
from chatbots.engine.pairs import Pair
from chatbots.engine.signals.table import FIT_SIGNALS
from chatbots.engine.weights import Weights

Array = NDArray[np.float64]

LIST_SIZE = 16
# The starter's weights count for about this many questions.
PULL = 5.0


def learn_weights(
    listings: Sequence[Listing],
    start: Array,
    floor: Array | float = 0.0,
    ceiling: Array | float = np.inf,
) -> Array:
    """Weights near `start`, within the bounds, under which a softmax picks a right candidate."""
    longest = max(len(each.is_right) for each in listings)
    values = np.zeros((len(listings), longest, len(start)))
    present, right = np.full((2, len(listings), longest), -np.inf)
    for at, (table, is_right) in enumerate(listings):
        values[at, : len(table)] = table - table.mean(0)
        present[at, : len(table)] = 0
        right[at, : len(table)][is_right] = 0
    variances = values[present == 0].var(0) + 1e-6

    def loss(weights: Array) -> tuple[float, Array]:
        total = PULL * variances @ (weights - start) ** 2
        gradient = 2 * PULL * variances * (weights - start)
        for sign, mask in ((1, present), (-1, right)):
            scores = values @ weights + mask
            normaliser = logsumexp(scores, axis=1, keepdims=True)
            total += sign * normaliser.sum()
            gradient += sign * np.einsum("lc,lcs->s", np.exp(scores - normaliser), values)
        return float(total), gradient

    return np.asarray(minimize(loss, start, jac=True, bounds=Bounds(floor, ceiling)).x)


def reweighed(bot: Bot, held_out: Sequence[Pair], start: Weights) -> Weights:
    """Learn the mix of the fit signals on a character's own questions.

    Their total strength stays as in `start`: held-out answers have no known wordings, so they
    cannot say how fit should weigh against those.
    """
    listings = list(fit_listings(bot, held_out, LIST_SIZE))
    before = np.array([start.signals.get(name, 0.0) for name in FIT_SIGNALS])
    # The seq2seq scores carry the likes, so they never drop out altogether.
    after = learn_weights(listings, before, floor=before / 10)
    spreads = [np.mean([(each.values @ w).std() for each in listings]) for w in (before, after)]
    scaled = after * spreads[0] / max(spreads[1], 1e-9)
    learned = {name: round(float(w), 4) for name, w in zip(FIT_SIGNALS, scaled, strict=True) if w}
    return replace(start, signals=start.signals | learned)

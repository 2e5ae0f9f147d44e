"""How relevant each emotion is to a question, by each variant's lights. All in logarithms."""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax

from chatbots.engine.emotion.beam import Floats

# A question's emotion with few answers borrows this many from the character as a whole.
SMOOTHING = 20
TRUSTS = np.linspace(0, 1, 51)

Counts = Sequence[Sequence[int]]


def prior(transitions: Counts) -> Floats:
    return np.asarray(log_softmax(np.log(np.sum(transitions, axis=0) + 1)))


def transition(transitions: Counts, asked: int) -> Floats:
    """Figure 2's row for a question of this emotion."""
    smoothed = transitions[asked] + SMOOTHING * np.exp(prior(transitions))
    return np.asarray(log_softmax(np.log(smoothed)))


def tempered(estimates: Floats, transitions: Counts, trust: float) -> Floats:
    """Between the prior (0) and the estimator (1), which few pairs make too sure of itself."""
    return np.asarray(log_softmax(trust * estimates + (1 - trust) * prior(transitions), axis=-1))


def log_loss(estimates: Floats, truth: Sequence[int]) -> float:
    return float(-estimates[np.arange(len(truth)), truth].mean())


def best_trust(estimates: Floats, truth: Sequence[int], transitions: Counts) -> float:
    return float(min(TRUSTS, key=lambda t: log_loss(tempered(estimates, transitions, t), truth)))

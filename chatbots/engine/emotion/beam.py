"""Beam search, with a beam for each emotion and all of them advanced in one batch."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chatbots.engine.emotion.vocabulary import END, PAD

Ids = NDArray[np.int64]
Floats = NDArray[np.float32]
# Previous tokens (K), emotions (K) and states (K, n) -> log p(next token) (K, V) and new states.
Step = Callable[[Ids, Ids, Floats], tuple[Floats, Floats]]

# No run of this many tokens may come twice in a reply.
REPEAT = 3


class Hypothesis(NamedTuple):
    emotion: int
    tokens: tuple[int, ...] = ()
    log_likelihood: float = 0.0

    @property
    def mean_log_likelihood(self) -> float:
        """Section 4.3's l, which does not favour short replies."""
        return self.log_likelihood / len(self.tokens)


def forbidden(tokens: tuple[int, ...]) -> list[int]:
    """The tokens that would leave the reply empty, or start a loop."""
    if not tokens:
        return [PAD, END]
    tail = tokens[1 - REPEAT :]
    ends = range(REPEAT - 1, len(tokens))
    return [PAD, *(tokens[end] for end in ends if tokens[end + 1 - REPEAT : end] == tail)]


def best_extensions(
    beam: Sequence[Hypothesis], log_probabilities: Floats, most: int
) -> Iterator[tuple[int, Hypothesis]]:
    """Each with the position in `beam` of the hypothesis that it extends."""
    totals = log_probabilities + np.array([[each.log_likelihood] for each in beam], np.float32)
    for row, hypothesis in zip(totals, beam, strict=True):
        row[forbidden(hypothesis.tokens)] = -np.inf
    most = min(most, totals.size)
    for place in np.sort(np.argpartition(totals, -most, axis=None)[-most:]).tolist():
        parent, token = divmod(place, totals.shape[1])
        if (total := float(totals[parent, token])) > -np.inf:
            yield parent, Hypothesis(beam[parent].emotion, (*beam[parent].tokens, token), total)


def beam_search(
    step: Step, start: Floats, emotions: Sequence[int], width: int, longest: int
) -> list[Hypothesis]:
    """Up to `width` ended replies for each emotion. One that ends keeps its place in the beam."""
    ended: list[Hypothesis] = []
    beams = [[Hypothesis(emotion)] for emotion in emotions]
    states = np.repeat(start, len(emotions), axis=0)
    while (live := [each for beam in beams for each in beam]) and len(live[0].tokens) < longest:
        previous = np.array([each.tokens[-1] if each.tokens else END for each in live])
        log_probabilities, states = step(previous, np.array([e.emotion for e in live]), states)
        offset, parents, extended = 0, [], []
        for beam in beams:
            room = width - sum(each.emotion == beam[0].emotion for each in ended)
            found = list(best_extensions(beam, log_probabilities[offset:][: len(beam)], room))
            ended += [each for _, each in found if each.tokens[-1] == END]
            parents += [offset + parent for parent, each in found if each.tokens[-1] != END]
            extended.append([each for _, each in found if each.tokens[-1] != END])
            offset += len(beam)
        beams, states = [beam for beam in extended if beam], states[parents]
    return ended


def opening_with(tokens: Sequence[int], step: Step) -> Step:
    """For one search, whose replies all start with `tokens`. Those keep their own likelihood."""
    remaining = iter(tokens)

    def steered(previous: Ids, emotions: Ids, states: Floats) -> tuple[Floats, Floats]:
        log_probabilities, states = step(previous, emotions, states)
        if (token := next(remaining, None)) is not None:
            log_probabilities[:, np.arange(log_probabilities.shape[1]) != token] = -np.inf
        return log_probabilities, states

    return steered


def force(step: Step, start: Floats, emotions: Sequence[int], targets: Ids) -> list[Hypothesis]:
    """The likelihoods of given replies, a padded row each."""
    rows, previous = np.arange(len(targets)), np.full(len(targets), END)
    states, totals = np.repeat(start, len(targets), axis=0), np.zeros(len(targets))
    for wanted in targets.T:
        log_probabilities, states = step(previous, np.array(emotions), states)
        totals += log_probabilities[rows, wanted] * (wanted != PAD)
        previous = wanted
    return [
        Hypothesis(emotion, tuple(target[target != PAD].tolist()), float(total))
        for emotion, target, total in zip(emotions, targets, totals, strict=True)
    ]

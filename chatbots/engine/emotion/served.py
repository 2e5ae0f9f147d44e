"""A trained network at reply time, with no PyTorch."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from chatbots.engine.emotion.beam import Floats, Hypothesis, Ids, beam_search, force, opening_with
from chatbots.engine.emotion.vocabulary import MAX_TOKENS, Vocabulary
from chatbots.engine.neural.sessions import open_session
from chatbots.engine.neural.subwords import padded

READ_FILE, STEP_FILE = "read.onnx", "step.onnx"


class ServedNetwork:
    def __init__(self, folder: Path, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.read, self.step = (open_session(folder / f, 1) for f in (READ_FILE, STEP_FILE))


class Decoding:
    """One question, encoded, and what can be decoded from it."""

    def __init__(self, network: ServedNetwork, question: str) -> None:
        self.network = network
        source = np.array([network.vocabulary.source(question)])
        states, keys, self.start, estimate = network.read.run(None, {"source": source})
        self.reading = {"source": source, "states": states, "keys": keys}
        # The estimator's log P(emotion | question).
        self.estimate: Floats = estimate[0]

    def step(self, previous: Ids, emotions: Ids, state: Floats) -> tuple[Floats, Floats]:
        given = self.reading | {"previous": previous, "emotions": emotions, "state": state}
        log_probabilities, state = self.network.step.run(None, given)
        return log_probabilities, state

    def search(self, emotions: Sequence[int], width: int, opening: str = "") -> list[Hypothesis]:
        step = opening_with(self.network.vocabulary.ids(opening), self.step)
        return beam_search(step, self.start, emotions, width, MAX_TOKENS)

    def score(self, answers: Sequence[str], emotions: Sequence[int]) -> list[Hypothesis]:
        targets = padded([self.network.vocabulary.target(answer) for answer in answers])
        return force(self.step, self.start, emotions, targets)

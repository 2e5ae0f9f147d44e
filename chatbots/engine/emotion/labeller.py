"""Naming the emotion of a text."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.special import softmax

from chatbots.engine.neural.encoder import Encoder, Vectors, states_alone
from chatbots.engine.neural.sessions import open_session
from chatbots.engine.pairs import Progress
from roleplay.text.emotions import EMOTIONS
from roleplay.text.keys import fold

# What a network reads: hashed n-grams, or the sentence encoder's token vectors.
Channel = Literal["grams", "states"]

BUCKETS, MAX_UNITS = 2**16, 128
# Each emotion once for a labelled corpus and once for ordinary chat. A corpus has its own habits
# (in persuasion dialogues a plain "no" is anger), which this keeps from spreading to chat.
CLASSES = 2 * len(EMOTIONS)
CHUNK = 1024
# A word where a language spaces its words, and otherwise one character.
UNIT = regex.compile(r"[\p{Latin}']+|\S")


def gram_ids(text: str) -> NDArray[np.int64]:
    """Runs of one to three units, hashed. 0 is padding."""
    units = ["<start>", *UNIT.findall(fold(text))[:MAX_UNITS], "<end>"]
    grams = {" ".join(units[at : at + size]) for size in (1, 2, 3) for at in range(len(units))}
    return np.array(sorted(1 + zlib.crc32(gram.encode()) % (BUCKETS - 1) for gram in grams))


def inputs(channel: Channel, texts: Sequence[str], encoder: Encoder) -> Sequence[np.ndarray]:
    return encoder.states(texts) if channel == "states" else [gram_ids(text) for text in texts]


class Labeller:
    """The mean of the networks in `folder`, of which the CNN needs the sentence encoder."""

    def __init__(self, folder: Path, encoder: Encoder) -> None:
        self.encoder = encoder
        channels: tuple[Channel, ...] = ("grams", "states")
        files = {channel: folder / f"{channel}.onnx" for channel in channels}
        self.sessions = {c: open_session(file, 1) for c, file in files.items() if file.exists()}

    def probabilities(
        self, texts: Sequence[str], states: Sequence[Vectors] = (), only: Channel | None = None
    ) -> Vectors:
        """A row for each text, in the order of EMOTIONS. `states` spare the encoder a pass."""
        channels = [only] if only else list(self.sessions)
        total = np.zeros((len(texts), CLASSES), dtype=np.float32)
        for channel in channels:
            read = (
                states if states and channel == "states" else inputs(channel, texts, self.encoder)
            )
            for row, tokens in zip(total, read, strict=True):
                row += self.sessions[channel].run(None, {"tokens": tokens[None]})[0][0]
        return np.asarray(softmax(total / len(channels), 1).reshape(-1, 2, len(EMOTIONS)).sum(1))

    def probabilities_of(self, text: str) -> Vectors:
        return np.asarray(self.probabilities([text], [states_alone(self.encoder, text)])[0])

    def label(self, text: str) -> str:
        return EMOTIONS[int(self.probabilities_of(text).argmax())]


@lru_cache(maxsize=8)
def shared_labeller(folder: Path, encoder: Encoder) -> Labeller:
    return Labeller(folder, encoder)


class Labelling:
    """Gathers the labels of many texts."""

    def __init__(self, labeller: Labeller, known: Mapping[str, str]) -> None:
        self.labeller, self.labels = labeller, dict(known)

    def add(self, texts: Sequence[str], states: Sequence[Vectors] = ()) -> None:
        found = self.labeller.probabilities(texts, states).argmax(1)
        self.labels |= {text: EMOTIONS[at] for text, at in zip(texts, found, strict=True)}

    def of(self, texts: Iterable[str], progress: Progress = lambda done: None) -> dict[str, str]:
        wanted = dict.fromkeys(texts)
        # Sorted, since the encoder batches texts of one length.
        missing = sorted((text for text in wanted if text not in self.labels), key=len)
        for start in range(0, len(missing), CHUNK):
            progress(start / len(missing))
            self.add(missing[start : start + CHUNK])
        return {text: self.labels[text] for text in wanted}

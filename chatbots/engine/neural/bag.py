"""A dual encoder over a text's bag of words and word pairs, at reply time.

It is hundreds of times cheaper than the sentence encoder, so it can learn from a whole corpus and
from every character's own pairs.
"""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file

from chatbots.engine.neural.encoder import Vectors, unit
from chatbots.engine.reading import IDEOGRAPH, Reader
from chatbots.engine.signals.word_vectors import key_hashes

KEYS_FILE, TABLE_FILE, LAYERS_FILE = "bag-keys.npy", "bag-table.npy", "bag.safetensors"

Keys = NDArray[np.uint64]


def bag_keys(text: str, reader: Reader) -> Keys:
    normals = [word.normal for word in reader.words(text)]
    pairs = map(" ".join, pairwise(["^", *normals, "$"]))
    return np.sort(key_hashes({*normals, *pairs, *("#" + c for c in IDEOGRAPH.findall(text))}))


def rows_of(keys: Keys, vocabulary: Keys) -> NDArray[np.intp]:
    places = vocabulary.searchsorted(keys).clip(max=len(vocabulary) - 1)
    return np.asarray(places[vocabulary[places] == keys])


class BagEncoder:
    def __init__(self, folder: Path, reader: Reader) -> None:
        self.reader = reader
        self.vocabulary = np.load(folder / KEYS_FILE)
        self.table = np.asarray(np.load(folder / TABLE_FILE, mmap_mode="r"))
        self.layers = load_file(folder / LAYERS_FILE)

    def summed(self, text: str) -> Vectors:
        rows = rows_of(bag_keys(text, self.reader), self.vocabulary)
        return np.asarray(self.layers["steps"][rows] @ self.table[rows].astype(np.float32))

    def encode(self, texts: Sequence[str], side: str) -> Vectors:
        """`side` is "question" or "answer". The same sums as `BagModel.forward`."""
        vectors = unit(np.array([self.summed(text) for text in texts])) * self.table.shape[1] ** 0.5
        hidden = np.maximum(vectors @ self.layers[f"{side}.0.weight"].T, 0)
        return unit(vectors + hidden @ self.layers[f"{side}.2.weight"].T)

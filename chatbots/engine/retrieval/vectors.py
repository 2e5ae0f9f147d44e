"""The vectors of a bundle's texts, and search among them."""

import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np

from chatbots.engine.neural.encoder import Encoder, Vectors, states_alone
from chatbots.engine.pairs import Progress

Side = Literal["questions", "answers"]
# Takes texts and their token vectors, which are too costly to compute twice.
OnEncoded = Callable[[Sequence[str], Sequence[Vectors]], None]

ARRAYS = ("vectors", "sketch", "basis")
CHUNK = 1024
# Search reads each vector's strongest directions, then the whole of the most promising.
SKETCH_WIDTH, SHORTLIST = 96, 150


@lru_cache(maxsize=8192)
def encoded(encoder: Encoder, text: str) -> Vectors:
    return np.asarray(encoder.pooled([states_alone(encoder, text)])[0])


def sketched(matrix: Vectors) -> tuple[Vectors, Vectors, Vectors]:
    """The matrix, its rows along its principal axes, and those axes."""
    axes = np.linalg.eigh(matrix.T @ matrix)[1] if len(matrix) else np.eye(matrix.shape[1])
    basis = np.ascontiguousarray(axes[:, -SKETCH_WIDTH:], dtype=np.float32)
    return matrix, matrix @ basis, basis


class VectorTable:
    """One side's texts, empty with no bundle. Any other text is encoded when asked for."""

    def __init__(self, encoder: Encoder, side: Side, bundle: Path | None) -> None:
        self.encoder, self.side = encoder, side
        self.texts: list[str] = []
        self.matrix, self.sketch, self.basis = sketched(np.zeros((0, encoder.width), np.float32))
        if bundle:
            self.texts = json.loads((bundle / f"{side}.json").read_bytes())
            self.matrix, self.sketch, self.basis = (
                np.asarray(np.load(bundle / f"{side}-{name}.npy", mmap_mode="r")) for name in ARRAYS
            )
        self.rows = {text: row for row, text in enumerate(self.texts)}

    def moved(self, vectors: Vectors) -> Vectors:
        return self.encoder.as_answer(vectors) if self.side == "answers" else vectors

    def write(
        self, bundle: Path, texts: Sequence[str], progress: Progress, also: OnEncoded
    ) -> None:
        """Write a table of `texts`, encoding only those that this one lacks."""
        matrix = np.zeros((len(texts), self.encoder.width), dtype=np.float32)
        held = [row for row, text in enumerate(texts) if text in self.rows]
        matrix[held] = self.matrix[[self.rows[texts[row]] for row in held]]
        missing = [row for row, text in enumerate(texts) if text not in self.rows]
        for start in range(0, len(missing), CHUNK):
            rows = missing[start : start + CHUNK]
            chunk = [texts[row] for row in rows]
            states = self.encoder.states(chunk)
            matrix[rows] = self.moved(self.encoder.pooled(states))
            also(chunk, states)
            progress(start / len(missing))
        (bundle / f"{self.side}.json").write_text(json.dumps(texts, ensure_ascii=False), "utf-8")
        for name, array in zip(ARRAYS, sketched(matrix), strict=True):
            np.save(bundle / f"{self.side}-{name}.npy", array)

    def of(self, texts: Sequence[str]) -> Vectors:
        rows, matrix = self.rows, self.matrix
        found = [
            matrix[rows[t]] if t in rows else self.moved(encoded(self.encoder, t)) for t in texts
        ]
        return np.array(found, dtype=np.float32).reshape(-1, self.encoder.width)

    def nearest(self, vector: Vectors, most: int) -> list[str]:
        rows = np.arange(len(self.texts))
        if SHORTLIST + most < len(rows):
            rough = self.sketch @ -(vector @ self.basis)
            rows = np.sort(np.argpartition(rough, SHORTLIST + most)[: SHORTLIST + most])
        order = np.argsort(self.matrix[rows] @ -vector, stable=True)
        return [self.texts[row] for row in rows[order[:most]]]

"""The vectors of a bundle's texts, and exact search among them."""

import json
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Literal

import numpy as np

from chatbots.engine.neural.encoder import Encoder, Vectors
from chatbots.engine.pairs import Progress

Side = Literal["questions", "answers"]

CHUNK = 1024


@lru_cache(maxsize=8192)
def encoded(encoder: Encoder, text: str) -> Vectors:
    # Alone, since int8 rounding depends on the batch and a reply must be repeatable.
    return np.asarray(encoder.encode([text])[0])


class VectorTable:
    """One side's texts, empty with no bundle. Any other text is encoded when asked for."""

    def __init__(self, encoder: Encoder, side: Side, bundle: Path | None) -> None:
        self.encoder, self.side = encoder, side
        self.texts: list[str] = []
        self.matrix = np.zeros((0, encoder.width), dtype=np.float32)
        if bundle:
            self.texts = json.loads((bundle / f"{side}.json").read_bytes())
            self.matrix = np.asarray(np.load(bundle / f"{side}.npy", mmap_mode="r"))
        self.rows = {text: row for row, text in enumerate(self.texts)}

    def moved(self, vectors: Vectors) -> Vectors:
        return self.encoder.as_answer(vectors) if self.side == "answers" else vectors

    def write(self, bundle: Path, texts: Sequence[str], progress: Progress) -> None:
        """Write a table of `texts`, encoding only those that this one lacks."""
        matrix = np.zeros((len(texts), self.encoder.width), dtype=np.float32)
        held = [row for row, text in enumerate(texts) if text in self.rows]
        matrix[held] = self.matrix[[self.rows[texts[row]] for row in held]]
        missing = [row for row, text in enumerate(texts) if text not in self.rows]
        for start in range(0, len(missing), CHUNK):
            rows = missing[start : start + CHUNK]
            matrix[rows] = self.moved(self.encoder.encode([texts[row] for row in rows]))
            progress(start / len(missing))
        (bundle / f"{self.side}.json").write_text(json.dumps(texts, ensure_ascii=False), "utf-8")
        np.save(bundle / f"{self.side}.npy", matrix)

    def of(self, texts: Sequence[str]) -> Vectors:
        rows, matrix = self.rows, self.matrix
        found = [
            matrix[rows[t]] if t in rows else self.moved(encoded(self.encoder, t)) for t in texts
        ]
        return np.array(found, dtype=np.float32).reshape(-1, self.encoder.width)

    def nearest(self, vector: Vectors, most: int) -> list[str]:
        distances = self.matrix @ -vector
        rows = (
            np.argpartition(distances, most)[:most]
            if most < len(distances)
            else range(len(distances))
        )
        return [self.texts[row] for row in sorted(rows, key=lambda row: (distances[row], row))]

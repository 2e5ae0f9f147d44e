"""word2vec vectors, mapped into memory from a folder that word_vector_sources wrote."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from roleplay.text.keys import fold
from roleplay.text.words import Word

HASHES, ROWS, MATRIX = "hashes.npy", "rows.npy", "matrix.npy"


@lru_cache(maxsize=65_536)
def key_hash(key: str) -> bytes:
    return hashlib.blake2b(fold(key).encode(), digest_size=8).digest()


def key_hashes(keys: Iterable[str]) -> NDArray[np.uint64]:
    return np.frombuffer(b"".join(map(key_hash, keys)), dtype="<u8")


def spellings(word: Word) -> tuple[str, str]:
    """The keys to try, in order. Published English vectors have words, where `normal` is a stem."""
    return (word.normal, word.surface) if word.tag else (word.surface, word.normal)


class WordVectors:
    def __init__(self, folder: Path) -> None:
        # Plain arrays over the same pages: indexing np.memmap itself is several times slower.
        self.hashes, self.rows, self.matrix = (
            np.asarray(np.load(folder / name, mmap_mode="r")) for name in (HASHES, ROWS, MATRIX)
        )

    def mean(self, words: list[Word]) -> NDArray[np.float32]:
        """The known words' average at unit length, so a dot product is a cosine; else zeros."""
        total: NDArray[np.float32] = self.matrix[self.find(words)].sum(axis=0)
        length = float(np.linalg.norm(total))
        return total / np.float32(length or 1)

    def find(self, words: list[Word]) -> NDArray[np.int32]:
        """The matrix rows of the words that have one."""
        if not len(self.hashes):
            return np.zeros(0, dtype=np.int32)
        wanted = key_hashes(key for word in words for key in spellings(word)).reshape(-1, 2)
        places = self.hashes.searchsorted(wanted).clip(max=len(self.hashes) - 1)
        known = self.hashes[places] == wanted
        chosen = np.where(known[:, 0], places[:, 0], places[:, 1])
        rows: NDArray[np.int32] = self.rows[chosen[known.any(axis=1)]]
        return rows

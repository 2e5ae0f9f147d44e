"""Sentence vectors at reply time."""

import zlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from chatbots.engine.neural.sessions import batches_by_length, open_session
from chatbots.engine.reading import letter_grams

Vectors = NDArray[np.float32]

MAX_TOKENS = 64
BATCH = 32


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))


def load_tokenizer(folder: Path) -> Tokenizer:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(MAX_TOKENS)
    return tokenizer


class Encoder(ABC):
    width: int

    @abstractmethod
    def states(self, texts: Sequence[str]) -> list[Vectors]:
        """A vector for each token of each text."""

    def pooled(self, states: Sequence[Vectors]) -> Vectors:
        """A unit vector for each text. Wordings of one thing lie close together."""
        return unit(np.array([each.mean(0) for each in states], np.float32).reshape(-1, self.width))

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self.pooled(self.states(texts))

    def as_question(self, vectors: Vectors) -> Vectors:
        """Moved so that a question lies close to its answers' `as_answer`."""
        return vectors

    def as_answer(self, vectors: Vectors) -> Vectors:
        return vectors


class SentenceEncoder(Encoder):
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self.tokenizer = load_tokenizer(folder)
        self.session = open_session(folder / "encoder.onnx", threads)
        # Outside the ONNX model, so that only the rows of words in use are ever read.
        self.embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        self.heads = load_file(folder / "heads.safetensors")
        self.width = len(self.heads["question_head"])

    def states(self, texts: Sequence[str]) -> list[Vectors]:
        ids = [self.tokenizer.encode(text).ids for text in texts]
        states: dict[int, Vectors] = {}
        for batch in batches_by_length([len(each) for each in ids], BATCH):
            embedded = self.embeddings[np.array([ids[i] for i in batch])].astype(np.float32)
            states.update(
                zip(batch, self.session.run(None, {"embedded": embedded})[0], strict=True)
            )
        return [states[position] for position in range(len(texts))]

    def as_question(self, vectors: Vectors) -> Vectors:
        return unit(vectors @ self.heads["question_head"])

    def as_answer(self, vectors: Vectors) -> Vectors:
        return unit(vectors @ self.heads["answer_head"])


class LetterEncoder(Encoder):
    """Hashed character n-grams, for a bot that has no sentence encoder."""

    width = 512

    def states(self, texts: Sequence[str]) -> list[Vectors]:
        """The whole text is one token."""
        vectors = np.zeros((len(texts), self.width), dtype=np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for gram in letter_grams(text):
                sign, column = divmod(zlib.crc32(gram.encode()) % (2 * self.width), self.width)
                vector[column] += 1 if sign else -1
        return list(vectors[:, None])


@lru_cache(maxsize=2)
def shared_encoder(folder: Path | None, threads: int) -> Encoder:
    """One encoder serves every character in the process."""
    return SentenceEncoder(folder, threads) if folder else LetterEncoder()


@lru_cache(maxsize=256)
def states_alone(encoder: Encoder, text: str) -> Vectors:
    """Int8 rounding depends on the batch, and a reply must be repeatable."""
    return encoder.states([text])[0]

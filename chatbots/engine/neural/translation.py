"""Scoring text with a bundle's seq2seq model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from chatbots.engine.neural.sessions import open_session
from chatbots.engine.neural.subwords import SUBWORDS_FILE, Mark, Row, encode, padded, row

ONNX_FILE = "seq2seq.onnx"
BATCH = 16


class Translator:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        self.tokenizer = Tokenizer.from_file(str(folder / SUBWORDS_FILE))
        self.session = open_session(folder / ONNX_FILE, threads)

    def length(self, text: str) -> int:
        """How many tokens are scored when `text` is the target."""
        return len(encode(self.tokenizer, text)) + 1

    def forward(self, question: str, answers: Sequence[str]) -> NDArray[np.float32]:
        """log p(A|Q) of each answer. An empty question gives log p(A)."""
        asked = encode(self.tokenizer, question)
        return self.score([row(Mark.TO_ANSWER, asked, encode(self.tokenizer, a)) for a in answers])

    def reverse(self, question: str, answers: Sequence[str]) -> NDArray[np.float32]:
        """log p(Q|A) for each answer."""
        asked = encode(self.tokenizer, question)
        rows = [row(Mark.TO_QUESTION, encode(self.tokenizer, a), asked) for a in answers]
        return self.score(rows)

    def score(self, rows: Sequence[Row]) -> NDArray[np.float32]:
        totals = np.zeros(len(rows), dtype=np.float32)
        by_length = np.argsort([len(source) + len(target) for source, target in rows], stable=True)
        for start in range(0, len(rows), BATCH):
            batch = by_length[start : start + BATCH]
            sources, targets = zip(*(rows[position] for position in batch), strict=True)
            inputs = {"source": padded(sources), "target": padded(targets)}
            totals[batch] = self.session.run(None, inputs)[0].sum(1)
        return totals

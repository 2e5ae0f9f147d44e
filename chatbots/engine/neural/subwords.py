"""The seq2seq model's vocabulary, and the rows that it reads."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

SUBWORDS_FILE = "subwords.json"
MAX_TOKENS = 48

# Source ids, target ids.
Row = tuple[list[int], list[int]]


class Mark(IntEnum):
    PAD = 0
    END = 1
    TO_ANSWER = 2
    TO_QUESTION = 3


def learn_subwords(texts: Iterable[str], size: int) -> Tokenizer:
    """Byte-level BPE, so that no later text has an unknown word."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.normalizer = normalizers.NFKC()
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=size - len(Mark),
        min_frequency=2,
        max_token_length=18,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def vocabulary_size(tokenizer: Tokenizer) -> int:
    return int(tokenizer.get_vocab_size()) + len(Mark)


def encode(tokenizer: Tokenizer, text: str) -> list[int]:
    # The marks sit below the tokenizer's ids, so no typed text can spell one.
    return [token + len(Mark) for token in tokenizer.encode(text).ids[: MAX_TOKENS - 1]]


def row(direction: Mark, source: list[int], target: list[int]) -> Row:
    """With an empty source, the row gives the target's prior."""
    return [direction.value, *source], [*target, Mark.END.value]


def padded(sequences: Sequence[list[int]]) -> NDArray[np.int64]:
    matrix = np.zeros((len(sequences), max(map(len, sequences))), dtype=np.int64)
    for line, sequence in zip(matrix, sequences, strict=True):
        line[: len(sequence)] = sequence
    return matrix

"""The generator's subwords. Unlike the ranker's, they spell text exactly as it was typed."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tokenizers import Regex, Tokenizer, decoders, models, pre_tokenizers, trainers

VOCABULARY_FILE = "vocabulary.json"
MAX_TOKENS = 40
# The marks sit below the tokenizer's ids, so no typed text can spell one.
PAD, END, MARKS = 0, 1, 2
# No subword spans two scripts, so a noun is cut alike in a question and in its answer.
SCRIPT_RUN = r"[\p{Katakana}ー]+|[\p{Han}々]+|[\p{Hiragana}ー]+[。、！？]?| ?[\p{Latin}']+|\d+"


class Vocabulary:
    """Byte-level BPE, so that no text has an unknown word."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer

    @classmethod
    def learn(cls, texts: Iterable[str], size: int) -> "Vocabulary":
        tokenizer = Tokenizer(models.BPE())
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [
                pre_tokenizers.Split(Regex(SCRIPT_RUN), "isolated"),
                pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
            ]
        )
        tokenizer.decoder = decoders.ByteLevel()
        trainer = trainers.BpeTrainer(
            vocab_size=size - MARKS,
            min_frequency=2,
            max_token_length=24,
            initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
            show_progress=False,
        )
        tokenizer.train_from_iterator(texts, trainer)
        return cls(tokenizer)

    @classmethod
    def load(cls, folder: Path) -> "Vocabulary":
        return cls(Tokenizer.from_file(str(folder / VOCABULARY_FILE)))

    def save(self, folder: Path) -> None:
        self.tokenizer.save(str(folder / VOCABULARY_FILE), pretty=False)

    def __len__(self) -> int:
        return int(self.tokenizer.get_vocab_size()) + MARKS

    def ids(self, text: str) -> list[int]:
        return [token + MARKS for token in self.tokenizer.encode(text).ids]

    def source(self, question: str) -> list[int]:
        """A long message keeps its end, where the question usually is."""
        return [*self.ids(question)[1 - MAX_TOKENS :], END]

    def target(self, answer: str) -> list[int]:
        """A cut answer gets no END, or the model would learn to stop in mid-sentence."""
        return [*self.ids(answer), END][:MAX_TOKENS]

    def text(self, ids: Sequence[int]) -> str:
        return str(self.tokenizer.decode([token - MARKS for token in ids if token >= MARKS]))

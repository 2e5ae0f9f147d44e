"""The ways in which a pair can be found by its terms."""

import math
from enum import StrEnum

from chatbots.engine.pairs import Pair
from chatbots.engine.reading import Reader, letter_grams


class Field(StrEnum):
    QUESTION_WORDS = "question_words"
    QUESTION_LETTERS = "question_letters"
    ANSWER_WORDS = "answer_words"
    ANSWER_LETTERS = "answer_letters"

    def terms(self, text: str, reader: Reader) -> list[str]:
        return reader.terms(text) if self.endswith("words") else letter_grams(text)

    def document(self, pair: Pair, reader: Reader) -> list[str]:
        return self.terms(pair.question if self.startswith("question") else pair.answer, reader)


def idf(documents: int, holding_term: int) -> float:
    """Lucene's form, which stays above zero in a corpus of one or two."""
    return math.log(1 + (documents - holding_term + 0.5) / (holding_term + 0.5))

"""The terms that a text is searched and compared by."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from roleplay.text.keys import fold, text_key
from roleplay.text.words import INSTALLED_DICTIONARY, Word, content_words, words

MAX_LETTERS = 200
# Sudachi's nouns; jieba's nouns, numbers, times and Latin words.
NOUN_TAGS = ("名詞", "n", "m", "t", "eng")
LATIN_WORD = re.compile(r"[a-z]+")
IDEOGRAPH = re.compile(r"[一-鿿]")


def letter_grams(text: str) -> list[str]:
    """Trigrams of Latin words; bigrams, and single ideographs, of everything else."""
    text = fold(text[:MAX_LETTERS])
    latin = [f"_{word}_" for word in LATIN_WORD.findall(text)]
    grams = [word[start : start + 3] for word in latin for start in range(len(word) - 2)]
    rest = text_key(LATIN_WORD.sub("", text))
    if latin and not any(letter.isalnum() for letter in rest):
        return grams
    bigrams = [rest[start : start + 2] for start in range(len(rest) - 1)]
    return grams + (bigrams + IDEOGRAPH.findall(rest) or list(rest))


cached_words = lru_cache(maxsize=8192)(words)


@dataclass(frozen=True)
class Reader:
    language: str
    dictionary: Path = INSTALLED_DICTIONARY

    def words(self, text: str) -> list[Word]:
        return cached_words(text, self.language, self.dictionary)

    def terms(self, text: str) -> list[str]:
        # The index splits on spaces, and a dictionary word may hold one.
        return ["_".join(term.split()) for term in content_words(self.words(text))]

    def nouns(self, text: str) -> set[str]:
        """English has no tags, so all of its content words count."""
        found = self.words(text)
        return {
            w.normal for w in found if w.is_content and (not w.tag or w.tag.startswith(NOUN_TAGS))
        }

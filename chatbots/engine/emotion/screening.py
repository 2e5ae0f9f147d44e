"""Generated text that must not be said."""

from collections.abc import Callable, Iterable

import regex
from rapidfuzz import fuzz, process

from roleplay.text.keys import text_key

SENTENCE_END = regex.compile(r"[。！？!?\n]|\.\s")
# A phrase three times running, or a longer one twice.
LOOP = regex.compile(r"(\p{L}{2,})\1\1|(.{5,}?)\W*\2|(\p{L})\3{4}")
# "Yes, I don't": the Japanese network picks its first word before it has settled its last.
CONTRADICTION = regex.compile(r"^はい[、！][^。！？]*ません(?!か)")
NEAR_COPY = 75
# A shorter piece of a removed answer is anybody's words.
SHORTEST_PIECE = 6


def sentence_keys(text: str) -> list[str]:
    return [key for sentence in SENTENCE_END.split(text) if (key := text_key(sentence))]


def is_well_formed(text: str) -> bool:
    """A model that writes bytes can stop in mid-character, which decodes to U+FFFD."""
    keys = sentence_keys(text)
    return (
        any(letter.isalnum() for letter in text)
        and "\ufffd" not in text
        and not LOOP.search(text)
        and not CONTRADICTION.search(text)
        and len(set(keys)) == len(keys)
    )


def stammers(text: str, terms: Callable[[str], list[str]]) -> int:
    """Content words that come again. A second sentence on the same word often denies the first."""
    found = terms(text)
    return len(found) - len(set(found))


def pieces(text: str) -> set[str]:
    return {text_key(text), *(key for key in sentence_keys(text) if len(key) >= SHORTEST_PIECE)}


class RemovedAnswers:
    """Answers that a network learned and may still recite, though they have been taken down."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.pieces = sorted({piece for text in texts for piece in pieces(text)})

    def are_echoed_in(self, text: str) -> bool:
        key = text_key(text)
        return any(len(piece) >= SHORTEST_PIECE and piece in key for piece in self.pieces) or any(
            process.extractOne(piece, self.pieces, scorer=fuzz.ratio, score_cutoff=NEAR_COPY)
            for piece in pieces(text)
        )

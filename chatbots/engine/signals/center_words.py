"""Center words, the noun phrases that an utterance is about, from a CRF."""

import threading
from collections.abc import Iterable
from pathlib import Path

import pycrfsuite

from chatbots.engine.signals.question_features import center_features
from roleplay.text.words import Word

MODEL = "centers.crfsuite"
POLITE_AFFIXES = frozenset(("御", "さん", "ちゃん", "君", "様", "達"))


class CenterTagger:
    def __init__(self, folder: Path) -> None:
        self.tagger = pycrfsuite.Tagger()
        self.tagger.open(str(folder / MODEL))
        # A tagger keeps the sequence that it is working on.
        self.lock = threading.Lock()

    def spans(self, words: list[Word], focus: range) -> list[range]:
        features = center_features(words, focus)
        with self.lock:
            tags = self.tagger.tag(features)
        found: list[range] = []
        for i, tag in enumerate(tags):
            if tag == "I" and found and found[-1].stop == i:
                found[-1] = range(found[-1].start, i + 1)
            elif tag != "O":
                found.append(range(i, i + 1))
        return found


def phrases(words: list[Word], spans: Iterable[range]) -> tuple[str, ...]:
    """Normalised and without repeats, so that お寿司 and すし are one center word."""
    joined = ("".join(words[i].normal for i in span if not is_polite(words[i])) for span in spans)
    return tuple(dict.fromkeys(phrase.casefold() for phrase in joined if phrase))


def is_polite(word: Word) -> bool:
    return word.normal in POLITE_AFFIXES and word.tag.startswith(("接頭辞", "接尾辞"))

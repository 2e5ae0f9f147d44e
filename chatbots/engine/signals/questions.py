"""What a Japanese question asks for and about, and the 2018 paper's two scores that use it."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from chatbots.engine.signals.center_words import CenterTagger, phrases
from chatbots.engine.signals.question_features import focus, type_features
from chatbots.engine.signals.question_types import TypeClassifiers
from roleplay.text.words import Word


class QuestionAnalysis(NamedTuple):
    general_type: str
    # At most one for each layer, such as ("1:Location", "2:GPE", "3:City").
    entity_types: tuple[str, ...]
    center_words: tuple[str, ...]


class QuestionAnalyser:
    """Threads may share one."""

    def __init__(self, folder: Path) -> None:
        self.types = TypeClassifiers(folder)
        self.centers = CenterTagger(folder)

    def analyse(self, words: list[Word]) -> QuestionAnalysis:
        span = focus(words)
        general_type, *layers = self.types.predict(type_features(words, span))
        centers = phrases(words, self.centers.spans(words, span))
        return QuestionAnalysis(general_type, tuple(filter(None, layers)), centers)


def type_match(
    asked: QuestionAnalysis, known: QuestionAnalysis, answer_entities: Collection[str]
) -> float:
    """qtypes_match_score, section 3.3."""
    covered = sum(wanted in answer_entities for wanted in asked.entity_types)
    return ((asked.general_type == known.general_type) + covered) / 4


def center_match(asked: QuestionAnalysis, known: QuestionAnalysis) -> float:
    """center-word_score, step 3 of section 3.2."""
    return float(any(word in known.center_words for word in asked.center_words))

"""The scores of the 2018 paper's Eq. 2, other than the search rank that comes with a candidate."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.candidates import PAPER_TOP, Candidate, rank_score
from chatbots.engine.retrieval.query import Query
from chatbots.engine.signals.questions import (
    QuestionAnalyser,
    QuestionAnalysis,
    center_match,
    type_match,
)


@lru_cache(maxsize=4096)
def analysed(analyser: QuestionAnalyser, reader: Reader, text: str) -> QuestionAnalysis:
    return analyser.analyse(reader.words(text))


def question_type(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    parts = query.parts
    if not parts.analyser:
        return None
    asked = analysed(parts.analyser, parts.reader, query.text)
    return [
        type_match(
            asked,
            analysed(parts.analyser, parts.reader, each.question),
            parts.entities.get(each.answer, ()),
        )
        for each in candidates
    ]


def center_word(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    analyser, reader = query.parts.analyser, query.parts.reader
    if not analyser:
        return None
    asked = analysed(analyser, reader, query.text)
    return [center_match(asked, analysed(analyser, reader, each.question)) for each in candidates]


def word2vec(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    vectors, reader = query.parts.word_vectors, query.parts.reader
    if not vectors:
        return None
    asked = vectors.mean(reader.words(query.text))
    return [float(asked @ vectors.mean(reader.words(each.question))) for each in candidates]


def rank_scores(values: NDArray[np.floating]) -> list[float]:
    """Eq. 1 on each value's rank. Equal values share a rank."""
    max_rank = max(PAPER_TOP, len(values))
    return [rank_score(1 + int((values > value).sum()), max_rank) for value in values]


def answer_positions(candidates: Sequence[Candidate]) -> tuple[list[str], list[int]]:
    """Each answer once, so that pairs which share one get exactly the same probability."""
    answers = list(dict.fromkeys(each.answer for each in candidates))
    return answers, [answers.index(each.answer) for each in candidates]


def translation(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    if not (translator := query.parts.translator):
        return None
    answers, positions = answer_positions(candidates)
    per_token = translator.forward(query.text, answers) / [translator.length(a) for a in answers]
    return rank_scores(per_token[positions])


def reverse_translation(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    if not (translator := query.parts.translator):
        return None
    answers, positions = answer_positions(candidates)
    per_token = translator.reverse(query.text, answers) / translator.length(query.text)
    return rank_scores(per_token[positions])

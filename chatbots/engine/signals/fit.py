"""Signals of how well an answer's own words fit the question."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.fields import Field
from chatbots.engine.retrieval.query import Query
from chatbots.engine.signals.overlap import cosine


def answer_vector(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    vectors = query.parts.answers.of([each.answer for each in candidates])
    return np.asarray(vectors @ query.asking_vector)


def answer_bag(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    if not (bag := query.parts.bag):
        return None
    answers = bag.encode([each.answer for each in candidates], "answer")
    return np.asarray(answers @ bag.encode([query.text], "question")[0])


def echo(field: Field, query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    """Answers tend to repeat their question's rare terms."""
    asked = query.idfs(field, query.text)
    return [math.sqrt(cosine(asked, query.idfs(field, each.answer))) for each in candidates]


def forward(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    """log p(A|Q) - log p(A). Without the prior, bland answers win whatever was asked."""
    if not (translator := query.parts.translator):
        return None
    answers, stored = [each.answer for each in candidates], query.parts.priors
    unseen = [answer for answer in answers if answer not in stored]
    computed = dict(zip(unseen, translator.forward("", unseen), strict=True))
    priors = [stored[answer] if answer in stored else computed[answer] for answer in answers]
    return squashed(translator.forward(query.text, answers) - priors)


def reverse(query: Query, candidates: Sequence[Candidate]) -> Iterable[float] | None:
    """log p(Q|A), counted from the best of these candidates."""
    if not (translator := query.parts.translator):
        return None
    scores = translator.reverse(query.text, [each.answer for each in candidates])
    return squashed(scores - scores.max())


def squashed(log_ratios: Iterable[float]) -> list[float]:
    """A small model is far too sure of long texts, so large ratios count for less."""
    return [8 * math.asinh(ratio / 8) for ratio in log_ratios]

"""Signals from the questions that an answer was given to. A text with none scores 0."""

import math
from collections.abc import Iterable, Sequence

from chatbots.engine.neural.encoder import unit
from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.fields import Field
from chatbots.engine.retrieval.query import Query
from chatbots.engine.settings import Settings
from chatbots.engine.signals.overlap import cosine
from roleplay.text.keys import text_key

COMPARED_WORDINGS = 3
# A follow-up less close than this is about something else.
FOLLOW_UP_FLOOR = 0.5


def closest_wording(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    closeness = iter(query.closeness([pair for each in candidates for pair in each.wordings[:1]]))
    return [next(closeness) if each.wordings else 0 for each in candidates]


def all_wordings(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    """Closeness to the mean of the wordings, in which each one's accidents cancel."""
    for each, closest in zip(candidates, closest_wording(query, candidates), strict=True):
        if len(each.wordings) < 2:
            yield closest
        else:
            questions = [pair.question for pair in each.wordings[:COMPARED_WORDINGS]]
            yield float(unit(query.parts.questions.of(questions).sum(0)) @ query.vector)


def same_question(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    return [
        any(text_key(pair.question) == query.key and not pair.extended for pair in each.wordings)
        for each in candidates
    ]


def follow_up(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    for each in candidates:
        pairs = [pair for pair in each.wordings if pair.follows is not None]
        yield max(0, query.closeness(pairs).max() - FOLLOW_UP_FLOOR) if pairs else 0


def likes(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    cap = query.parts.manifest.settings.get("like_cap", Settings.like_cap)
    for each in candidates:
        total = sum(pair.likes for pair in each.wordings if pair.question == each.question)
        yield math.log1p(min(total, cap))


def pinned(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    return [any(p.pinned for p in c.wordings if p.question == c.question) for c in candidates]


def shared_terms(field: Field, query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    asked = query.idfs(field, query.text)
    for each in candidates:
        known = (query.idfs(field, pair.question) for pair in each.wordings[:COMPARED_WORDINGS])
        yield max((cosine(asked, terms) for terms in known), default=0)


def other_conversation(query: Query, candidates: Sequence[Candidate]) -> Iterable[float]:
    """Minus how much the answer repeats of its own question that this one never mentioned."""
    asked, terms = query.idfs(Field.QUESTION_WORDS, query.text), query.parts.reader.terms
    for each in candidates:
        own = query.idfs(Field.QUESTION_WORDS, each.question)
        dragged = (own.keys() & terms(each.answer)) - asked.keys()
        yield -math.log1p(sum(own[term] for term in sorted(dragged)))

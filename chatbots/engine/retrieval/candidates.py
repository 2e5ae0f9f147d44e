"""The candidates that each method chooses among."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.fields import Field
from chatbots.engine.retrieval.query import Query, distinct
from roleplay.text.keys import text_key

PAPER_TOP = 10
SEARCH_DEPTHS = {
    Field.QUESTION_WORDS: 6,
    Field.QUESTION_LETTERS: 6,
    Field.ANSWER_WORDS: 3,
    Field.ANSWER_LETTERS: 3,
}
NEAREST_QUESTIONS, NEAREST_ANSWERS = 20, 6
# These need a pass through the encoder, since only their words are indexed. The newest pairs are
# tried whatever their words, because on a quiet site their authors are likely to be testing them.
EXTENDED_HITS, NEWEST, FRESH_WHEN_QUIET = 1, 2, 30
MOST_RIVALS, MOST_WORDINGS = 50, 8
# Cosine from which two questions are taken to ask the same thing.
SAME_QUESTION = 0.92


@dataclass(eq=False)
class Candidate:
    answer: str
    # The pairs that have this answer, closest question first. A given text may have none.
    wordings: list[Pair]
    signals: dict[str, float] = field(default_factory=dict)
    # What to compare the question with when there are no wordings.
    stand_in: str = ""

    @property
    def source(self) -> Pair | None:
        return self.wordings[0] if self.wordings else None

    @property
    def question(self) -> str:
        return self.wordings[0].question if self.wordings else self.stand_in


def rank_score(rank: int, max_rank: int) -> float:
    """Eq. 1."""
    return 1 - (rank - 1) / max_rank


def top_ten(query: Query, search: Callable[[int], list[Pair]]) -> list[Candidate]:
    pairs = query.current(lambda depth: search(2 * PAPER_TOP * depth))[:PAPER_TOP]
    return [
        Candidate(pair.answer, [pair], {"search": rank_score(rank, PAPER_TOP)})
        for rank, pair in enumerate(pairs, start=1)
    ]


def searched(query: Query) -> list[Candidate]:
    return top_ten(query, lambda most: query.search(Field.QUESTION_WORDS, most))


def searched_and_extended(query: Query) -> list[Candidate]:
    return searched(query) + top_ten(query, query.search_extended)


def given_and_searched(query: Query, texts: Sequence[str]) -> list[Candidate]:
    """Given texts, ranked by BM25 on the questions that they are known to answer.

    The paper's scores need a question, so a text that has none stands in for its own.
    """
    candidates = [replace(each, stand_in=each.answer) for each in given(query, texts)]
    index = query.memory_index([Pair(each.question, "", at) for at, each in enumerate(candidates)])
    idfs = query.idfs(Field.QUESTION_WORDS, query.text)
    ranks = {
        pair.id: rank
        for rank, (_, pair) in enumerate(index.search(Field.QUESTION_WORDS, idfs, len(texts)), 1)
    }
    for at, candidate in enumerate(candidates):
        candidate.signals["search"] = rank_score(ranks.get(at, len(texts) + 1), len(texts))
    return candidates


def closest(query: Query, pairs: Sequence[Pair], most: int) -> list[Pair]:
    order = np.argsort(-query.closeness(pairs), stable=True)
    return [pairs[at] for at in order[:most]]


def wordings_of(query: Query, answer: str) -> list[Pair]:
    pairs = query.with_answer(answer)
    return pairs if len(pairs) <= MOST_WORDINGS else closest(query, pairs, MOST_WORDINGS)


def by_answer(query: Query, pairs: Sequence[Pair]) -> dict[str, list[Pair]]:
    groups = defaultdict(list)
    for pair in closest(query, pairs, len(pairs)):
        groups[text_key(pair.answer)].append(pair)
    return groups


def pooled(query: Query) -> list[Candidate]:
    """From words, letters and vectors, by question and by answer: one candidate for each answer."""

    def find(depth: int) -> list[Pair]:
        hits = [p for on, most in SEARCH_DEPTHS.items() for p in query.search(on, most * depth)]
        if len(fresh := query.fresh.shelf.pairs) <= FRESH_WHEN_QUIET:
            hits += fresh[: NEWEST * depth]
        questions = query.parts.questions.nearest(query.vector, NEAREST_QUESTIONS * depth)
        questions += [query.text, *(pair.question for pair in hits if pair.follows is None)]
        for question in dict.fromkeys(questions):
            rivals = sorted(query.with_question(question), key=lambda p: (-p.pinned, -p.likes))
            hits += rivals[: MOST_RIVALS * depth]
        hits += query.follow_ups + query.search_extended(EXTENDED_HITS * depth)
        answers = query.parts.answers.nearest(query.asking_vector, NEAREST_ANSWERS * depth)
        answers += [pair.answer for pair in hits]
        return distinct(hits + [p for a in dict.fromkeys(answers) for p in wordings_of(query, a)])

    groups = by_answer(query, query.current(find))
    return [Candidate(wordings[0].answer, wordings) for wordings in groups.values()]


def given(query: Query, texts: Sequence[str]) -> list[Candidate]:
    found = [pair for text in texts for pair in wordings_of(query, text)] + query.follow_ups
    pairs = query.check(distinct(found))
    known = {text_key(pair.answer) for pair in pairs}
    if not all(text_key(text) in known for text in texts):
        # Being known is no merit beside a new text, unless it was said to this very question.
        closeness = query.closeness(pairs)
        pairs = [pair for pair, near in zip(pairs, closeness, strict=True) if near >= SAME_QUESTION]
    groups = by_answer(query, pairs)
    return [Candidate(text, groups.get(text_key(text), [])) for text in texts]

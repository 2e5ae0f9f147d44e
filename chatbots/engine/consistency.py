"""One question, one answer: fans' preference settles rivals, however the question is worded."""

import math
from collections import Counter
from collections.abc import Sequence

from chatbots.engine.neural.encoder import unit
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.candidates import SAME_QUESTION, Candidate
from chatbots.engine.retrieval.query import Query
from roleplay.text.keys import text_key

# Cosine from which an answer's likes under another question count under this one.
RELATED_QUESTION = 0.6
# A winner whose question is this far behind the closest one has won on its own words.
OWN_WORDS_GAP = 0.1
# What being given often adds to an answer's fit. More, and a bare "yes" would win everywhere.
REPETITION = 0.02


def asks_the_same(query: Query, source: Pair, pair: Pair, closeness: float) -> bool:
    if (pair.follows is None) != (source.follows is None):
        return False
    if pair.question == source.question or text_key(pair.question) == text_key(source.question):
        return True
    if closeness < SAME_QUESTION:
        return False
    # Vectors barely tell "lunch" from "dinner" or 14 from 15; a swapped noun is another question.
    one, other = (query.parts.reader.nouns(each.question) for each in (source, pair))
    return one <= other or other <= one


def settle(query: Query, ranked: Sequence[Candidate]) -> list[Candidate]:
    """The answers to the winner's source question, in an order that the fan's words cannot change.

    The order is: pinned, likes, fit to that question.
    """
    winner = ranked[0]
    if not winner.wordings:
        return [winner]
    source, questions = winner.wordings[0], query.parts.questions
    pairs = [pair for candidate in ranked for pair in candidate.wordings]
    vectors = questions.of([pair.question for pair in pairs])
    closeness = dict(zip(pairs, vectors @ questions.of([source.question])[0], strict=True))
    same = {pair for pair in pairs if asks_the_same(query, source, pair, closeness[pair])}
    rivals = [candidate for candidate in ranked if not same.isdisjoint(candidate.wordings)]
    if (vectors @ query.vector).max() - query.closeness([source])[0] > OWN_WORDS_GAP:
        # The fan asked something else, so only a rival that people chose may replace it.
        chosen = {pair for pair in same if pair.likes or pair.pinned}
        rivals = [each for each in rivals if each is winner or not chosen.isdisjoint(each.wordings)]
    contested = Counter(q for rival in rivals for q in {pair.question for pair in rival.wordings})
    centre = unit(questions.of(sorted({pair.question for pair in same})).sum(0))
    asking = query.parts.encoder.as_question(centre)

    def preference(rival: Candidate) -> tuple[bool, int, float, str]:
        related = [
            pair
            for pair in rival.wordings
            if pair in same or contested[pair.question] > 1 or closeness[pair] >= RELATED_QUESTION
        ]
        related = [pair for pair in related if not pair.extended]
        fit = float(query.parts.answers.of([rival.answer])[0] @ asking)
        return (
            any(pair.pinned for pair in related),
            sum(pair.likes for pair in related),
            fit + REPETITION * math.log1p(len(related)),
            rival.answer,
        )

    return sorted(rivals, key=preference, reverse=True)

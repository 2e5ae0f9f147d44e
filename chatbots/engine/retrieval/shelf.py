"""Pairs, grouped in the ways that a reply looks them up."""

from collections import defaultdict
from collections.abc import Iterable

from chatbots.engine.pairs import Pair
from roleplay.text.keys import text_key


class Shelf:
    def __init__(self, pairs: Iterable[Pair]) -> None:
        # Follow-ups are kept apart: they make sense only straight after their parent.
        self.pairs: list[Pair] = []
        by_question, by_answer, by_parent = (defaultdict[str, list[Pair]](list) for _ in range(3))
        for pair in pairs:
            if pair.follows is None:
                self.pairs.append(pair)
                by_question[text_key(pair.question)].append(pair)
                by_answer[text_key(pair.answer)].append(pair)
            else:
                by_parent[text_key(pair.follows)].append(pair)
        self.by_question, self.by_answer = dict(by_question), dict(by_answer)
        self.by_parent = dict(by_parent)

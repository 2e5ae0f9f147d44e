"""One question, and the ways of finding pairs for it in the bundle and among fresh answers."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import numpy as np

from chatbots.engine.messages import Request
from chatbots.engine.neural.encoder import Vectors
from chatbots.engine.pairs import Pair
from chatbots.engine.parts import Parts
from chatbots.engine.retrieval.changes import Check, Fresh
from chatbots.engine.retrieval.fields import Field, idf
from chatbots.engine.retrieval.memory_index import MemoryIndex
from chatbots.engine.retrieval.vectors import encoded
from roleplay.text.keys import text_key

MAX_DEPTH = 256


class Query:
    def __init__(self, request: Request, parts: Parts, fresh: Fresh, check: Check) -> None:
        self.request, self.parts, self.fresh, self.check = request, parts, fresh, check
        self.text, self.key = request.question, text_key(request.question)
        self.shelves = (fresh.shelf, parts.shelf)

    @cached_property
    def vector(self) -> Vectors:
        return encoded(self.parts.encoder, self.text)

    @cached_property
    def asking_vector(self) -> Vectors:
        return self.parts.encoder.as_question(self.vector)

    @cached_property
    def follow_ups(self) -> list[Pair]:
        parent = text_key(self.request.previous or "")
        # A follow-up whose parent is gone follows "", and must never be found.
        return [p for shelf in self.shelves if parent for p in shelf.by_parent.get(parent, ())]

    def closeness(self, pairs: Sequence[Pair]) -> Vectors:
        return np.asarray(self.parts.questions.of([pair.question for pair in pairs]) @ self.vector)

    def with_question(self, text: str) -> list[Pair]:
        key = text_key(text)
        return [pair for shelf in self.shelves for pair in shelf.by_question.get(key, ())]

    def with_answer(self, text: str) -> list[Pair]:
        key = text_key(text)
        return [pair for shelf in self.shelves for pair in shelf.by_answer.get(key, ())]

    def idfs(self, field: Field, text: str) -> dict[str, float]:
        """The terms of `text`, each with its rarity among the character's pairs."""
        index, fresh = self.parts.index, self.fresh.index
        documents = index.size + len(fresh.pairs)
        return {
            term: idf(documents, index.holding(field, term) + fresh.holding(field, term))
            for term in field.terms(text, self.parts.reader)
        }

    def memory_index(self, pairs: Sequence[Pair]) -> MemoryIndex:
        return MemoryIndex(pairs, self.parts.reader, self.parts.index.mean_lengths)

    @cached_property
    def follow_up_index(self) -> MemoryIndex:
        return self.memory_index(self.follow_ups)

    def search(self, field: Field, most: int) -> list[Pair]:
        """The best by BM25, as if follow-ups, fresh pairs and the bundle were one index."""
        idfs = self.idfs(field, self.text)
        indexes = (self.follow_up_index, self.fresh.index)
        hits = [hit for index in indexes for hit in index.search(field, idfs, most)]
        stored = self.parts.index.search(field, list(idfs), most)
        hits += [(score, self.parts.shelf.pairs[position]) for score, position in stored]
        # Rounded, since tantivy scores in single precision and ties should keep this order.
        hits.sort(key=lambda hit: -round(hit[0], 3))
        return distinct(pair for _, pair in hits)[:most]

    def search_extended(self, most: int) -> list[Pair]:
        if not self.parts.extended:
            return []
        terms = list(dict.fromkeys(self.parts.reader.terms(self.text)))
        return [
            self.parts.by_id[pair_id]._replace(question=post, extended=True)
            for pair_id, post in self.parts.extended.search_texts(terms, most)
            if pair_id in self.parts.by_id
        ]

    def current(self, find: Callable[[int], list[Pair]]) -> list[Pair]:
        """Check what `find(depth)` finds, and look deeper while most of it has been removed."""
        depth, found = 1, find(1)
        kept = self.check(found)
        while len(kept) < len(found) / 2 and depth < MAX_DEPTH:
            depth *= 4
            found = find(depth)
            kept = self.check(found)
        return kept


def distinct(pairs: Iterable[Pair]) -> list[Pair]:
    """The first of each, since a pair can be both in the bundle and fresh."""
    first: dict[tuple[int, str, str], Pair] = {}
    for pair in pairs:
        first.setdefault((pair.id, pair.question, pair.answer), pair)
    return list(first.values())

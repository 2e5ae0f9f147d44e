"""BM25 over the few pairs that a bundle's index lacks, by rank-bm25."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
from rank_bm25 import BM25Okapi

from chatbots.engine.pairs import Pair
from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.fields import Field

FIELDS = (Field.QUESTION_WORDS, Field.QUESTION_LETTERS)
LUCENE_K1 = 1.2


@lru_cache(maxsize=16_384)
def counted_terms(field: Field, question: str, reader: Reader) -> tuple[dict[str, int], int]:
    """With their number. Cached, since every new answer and like has the index built again."""
    terms = field.terms(question, reader)
    return dict(Counter(terms)), len(terms)


class TermFrequencies(BM25Okapi):  # type: ignore[misc]
    """BM25 less its idf, which must also count the documents in the bundle's index."""

    def _initialize(self, corpus: Sequence[tuple[dict[str, int], int]]) -> dict[str, int]:
        self.doc_freqs, lengths = zip(*corpus, strict=True)
        self.doc_len, self.corpus_size = np.array(lengths), len(corpus)
        self.avgdl = sum(lengths) / len(corpus)
        return Counter(chain.from_iterable(self.doc_freqs))

    def _calc_idf(self, nd: dict[str, int]) -> None:
        self.holding = nd
        self.idf = dict.fromkeys(nd, 1.0)


class MemoryIndex:
    def __init__(
        self, pairs: Sequence[Pair], reader: Reader, mean_lengths: Mapping[str, float]
    ) -> None:
        self.pairs = pairs
        self.fields: dict[Field, TermFrequencies] = {}
        for field in FIELDS if pairs else ():
            corpus = [counted_terms(field, pair.question, reader) for pair in pairs]
            scorer = TermFrequencies(corpus, k1=LUCENE_K1)
            # With the bundle's mean length, scores from the two indexes compare.
            scorer.avgdl = mean_lengths.get(field) or scorer.avgdl
            self.fields[field] = scorer

    def holding(self, field: Field, term: str) -> int:
        return self.fields[field].holding.get(term, 0) if field in self.fields else 0

    def search(
        self, field: Field, idfs: Mapping[str, float], most: int
    ) -> list[tuple[float, Pair]]:
        scores = np.zeros(len(self.pairs))
        for term, idf in idfs.items():
            if self.holding(field, term):
                scores += idf * self.fields[field].get_scores([term])
        best = np.argsort(-scores, stable=True)[:most]
        return [(float(scores[at]), self.pairs[at]) for at in best if scores[at] > 0]

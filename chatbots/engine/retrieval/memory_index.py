"""BM25 over the few pairs that a bundle's index lacks, by rank-bm25."""

from collections.abc import Mapping, Sequence

import numpy as np
from rank_bm25 import BM25Okapi

from chatbots.engine.pairs import Pair
from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.fields import Field

FIELDS = (Field.QUESTION_WORDS, Field.QUESTION_LETTERS)
LUCENE_K1 = 1.2


class TermFrequencies(BM25Okapi):  # type: ignore[misc]
    """BM25 less its idf, which must also count the documents in the bundle's index."""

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
            scorer = TermFrequencies([field.document(pair, reader) for pair in pairs], k1=LUCENE_K1)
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

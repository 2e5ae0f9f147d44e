"""Extended pairs (section 3.4): other people's posts that drew one of the character's answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from chatbots.engine.pairs import Pair
from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.fields import Field
from chatbots.engine.retrieval.index import IndexWriter

LETTERS_PER_EDIT = 10
COMPARISONS_AT_ONCE = 20_000_000

# The post, and the id of a pair that has the answer.
ExtendedPair = tuple[str, int]


@dataclass(frozen=True)
class ExtendedPairs:
    # Changes whenever the rows do, so that an unchanged index is not built again.
    version: str
    rows: Callable[[], Iterable[ExtendedPair]]


def repeated_answers(pairs: Iterable[Pair]) -> dict[str, int]:
    """Each answer that occurs twice or more, with the id of its first pair."""
    ids = defaultdict(list)
    for pair in pairs:
        if pair.follows is None:
            ids[pair.answer].append(pair.id)
    return {answer: found[0] for answer, found in ids.items() if len(found) > 1}


def close_texts(replies: Sequence[str], answers: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Reply and answer wherever their distance is at most 0.1 of the longer one's length."""
    # Whole edits, since a distance of exactly 0.1 is lost to rounding in floating point.
    most_edits = min(254, max(map(len, answers)) // (LETTERS_PER_EDIT - 1))
    edits = cdist(
        replies, answers, scorer=Levenshtein.distance, score_cutoff=most_edits, dtype=np.uint8
    )
    lengths = (np.array([len(text) for text in side], np.uint32) for side in (replies, answers))
    allowed = (np.minimum(length // LETTERS_PER_EDIT, most_edits) for length in lengths)
    within = edits <= np.maximum.outer(*(each.astype(np.uint8) for each in allowed))
    return ((replies[r], answers[a]) for r, a in zip(*within.nonzero(), strict=True))


def extend(pairs: Iterable[Pair], corpus: Iterable[tuple[str, str]]) -> Iterator[ExtendedPair]:
    """`corpus` gives posts and their replies, and is read a part at a time."""
    answers, rows = repeated_answers(pairs), iter(corpus)
    while answers and (
        part := list(islice(rows, min(50_000, COMPARISONS_AT_ONCE // len(answers))))
    ):
        posts = defaultdict(list)
        for post, reply in part:
            posts[reply].append(post)
        for reply, answer in close_texts(list(posts), list(answers)):
            yield from ((post, answers[answer]) for post in posts[reply])


def write_extended_index(folder: Path, rows: Iterable[ExtendedPair], reader: Reader) -> None:
    writer = IndexWriter(folder)
    for post, pair_id in rows:
        writer.add(pair_id, {Field.QUESTION_WORDS: reader.terms(post)}, post)
    writer.close()

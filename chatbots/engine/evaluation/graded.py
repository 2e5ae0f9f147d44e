"""NTCIR's measures of a ranked list whose replies are graded L0, L1 or L2.

`ranked` holds the grades of a system's replies, best first, and `judged` those of every reply that
was graded for the question. A question with no good reply at all scores 0.
"""

from collections.abc import Sequence
from itertools import accumulate, combinations
from statistics import fmean

import scipy

from chatbots.engine.reading import letter_grams

GAINS = (0, 1, 3)
CUTOFF = 10


def gains(grades: Sequence[int]) -> list[int]:
    return [GAINS[grade] for grade in grades[:CUTOFF]]


def ng_at_1(ranked: Sequence[int], judged: Sequence[int]) -> float:
    return GAINS[ranked[0]] / GAINS[max(judged)] if ranked and any(judged) else 0.0


def expected_reciprocal_rank(grades: Sequence[int]) -> float:
    total, still_looking = 0.0, 1.0
    for rank, gain in enumerate(gains(grades), start=1):
        satisfied = gain / (GAINS[-1] + 1)
        total += still_looking * satisfied / rank
        still_looking *= 1 - satisfied
    return total


def nerr_at_10(ranked: Sequence[int], judged: Sequence[int]) -> float:
    ideal = expected_reciprocal_rank(sorted(judged, reverse=True))
    return expected_reciprocal_rank(ranked) / ideal if ideal else 0.0


def p_plus(ranked: Sequence[int], judged: Sequence[int]) -> float:
    """The mean blended ratio (β = 1) at each good reply, down to the first of the list's best."""
    if not any(found := gains(ranked)):
        return 0.0
    found, ideal = found[: found.index(max(found)) + 1], gains(sorted(judged, reverse=True))
    good = accumulate(gain > 0 for gain in found)
    return fmean(
        (count + sum(found[:rank])) / (rank + sum(ideal[:rank]))
        for rank, count in enumerate(good, start=1)
        if found[rank - 1]
    )


MEASURES = {"nG@1": ng_at_1, "nERR@10": nerr_at_10, "P+": p_plus}


def diversity(replies: Sequence[str]) -> float:
    """Zhang and Hurley's mean dissimilarity of all pairs, as 1 - the Jaccard index of n-grams."""
    grams = [set(letter_grams(reply)) or {reply} for reply in replies[:CUTOFF]]
    return fmean([1 - len(a & b) / len(a | b) for a, b in combinations(grams, 2)] or [0])


def paired_t_test(one: Sequence[float], other: Sequence[float]) -> float | None:
    """Two-sided p. None when every question differs by the same amount, which leaves no t."""
    if len({round(a - b, 12) for a, b in zip(one, other, strict=True)}) < 2:
        return None
    return float(scipy.stats.ttest_rel(one, other).pvalue)

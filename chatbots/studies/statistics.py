"""The papers' intervals, tests and measure of agreement."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from statistics import fmean

import numpy as np

# Not `from scipy import stats`, which would slow every process's start.
import scipy

from chatbots.engine.evaluation.graded import paired_t_test

# For two groups that can be compared: (the better one's place, the other's) -> two-sided p.
Wins = dict[tuple[int, int], float]


def interval(values: Sequence[float]) -> tuple[float, float] | None:
    """Student's 95% interval of the mean."""
    if len(values) < 2:
        return None
    half = float(scipy.stats.t.ppf(0.975, len(values) - 1) * scipy.stats.sem(values))
    return fmean(values) - half, fmean(values) + half


def steel_dwass(groups: Sequence[Sequence[float]]) -> Wins:
    """Each pair's Mann-Whitney z, corrected for ties, against the studentised range."""
    filled = [at for at, group in enumerate(groups) if group]
    wins: Wins = {}
    for one, other in combinations(filled, 2):
        left, right = groups[one], groups[other]
        if len({*left, *right}) == 1:
            continue
        u, p = scipy.stats.mannwhitneyu(left, right, use_continuity=False, method="asymptotic")
        q = math.sqrt(2) * scipy.stats.norm.isf(p / 2)
        pair = (one, other) if u > len(left) * len(right) / 2 else (other, one)
        wins[pair] = float(scipy.stats.studentized_range.sf(q, len(filled), np.inf))
    return wins


def paired_t_tests(groups: Sequence[Sequence[float]]) -> Wins:
    """Each group has a score for each question, in one order."""
    wins: Wins = {}
    for one, other in combinations(range(len(groups)), 2):
        if (p := paired_t_test(groups[one], groups[other])) is not None:
            wins[(one, other) if sum(groups[one]) > sum(groups[other]) else (other, one)] = p
    return wins


def fleiss_kappa(judgements: Iterable[Sequence[int]]) -> float | None:
    """Over the items that several raters judged. Each item counts the same, however many did.

    None when there is no such item, or when only one category was ever used.
    """
    items = [(Counter(given), len(given)) for given in judgements if len(given) > 1]
    categories = {category for counts, _ in items for category in counts}
    if len(categories) < 2:
        return None
    observed = fmean(
        sum(count * (count - 1) for count in counts.values()) / (raters * (raters - 1))
        for counts, raters in items
    )
    by_chance = sum(
        fmean(counts[category] / raters for counts, raters in items) ** 2 for category in categories
    )
    return (observed - by_chance) / (1 - by_chance)

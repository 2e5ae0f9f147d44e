"""Comparing texts by their terms, each weighted by its rarity."""

import math
from collections.abc import Mapping


def cosine(one: Mapping[str, float], other: Mapping[str, float]) -> float:
    shared = sum(weight * other[term] for term, weight in one.items() if term in other)
    return shared and shared / (math.hypot(*one.values()) * math.hypot(*other.values()))

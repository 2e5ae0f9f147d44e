"""What a studied bot may learn from: a release, less its test split and all that leads to it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import regex
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from chatbots.engine.assets import fingerprint
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.extension import ExtendedPairs
from chatbots.queries.pairs import extended_pairs, training_pairs
from roleplay.models import Release
from roleplay.queries.releases import release_rows
from roleplay.text.keys import text_key

# Symbols, emoji, the long vowel mark, and the "w" and "笑" of Japanese laughter.
DECORATION = regex.compile(r"[^\p{L}\p{N}]|ー|(?<=\P{Latin})[w笑]+(?=[^\p{L}\p{N}]*$)")
STRETCHED = regex.compile(r"(\p{L})\1+")
NOT_DIGIT = regex.compile(r"\D")
TO_HIRAGANA = {code: code - ord("ァ") + ord("ぁ") for code in range(ord("ァ"), ord("ヶ") + 1)}
# One slip in ten letters, which is also the 2018 paper's measure of the same text.
TYPING_SLIPS = 0.1


def bare_key(text: str) -> str:
    """Looser than the key that splits a release."""
    key = text_key(text)
    return STRETCHED.sub(r"\1", DECORATION.sub("", key).translate(TO_HIRAGANA)) or key


class HeldOutQuestions:
    """Knows every test question in any decoration, and the sampled ones when mistyped too."""

    def __init__(self, split: Iterable[str], sampled: Iterable[str]) -> None:
        self.keys = set(map(bare_key, split))
        # Another number makes another question, and is no slip.
        self.sampled_by_digits = defaultdict(list)
        for key in map(bare_key, sampled):
            self.sampled_by_digits[NOT_DIGIT.sub("", key)].append(key)

    def __contains__(self, question: str) -> bool:
        if (key := bare_key(question)) in self.keys:
            return True
        alike = self.sampled_by_digits.get(NOT_DIGIT.sub("", key), [])
        scorer = Levenshtein.normalized_distance
        return bool(process.extractOne(key, alike, scorer=scorer, score_cutoff=TYPING_SLIPS))


@dataclass(frozen=True)
class Lessons:
    pairs: list[Pair]
    extended: ExtendedPairs | None


def allowed_pairs(release: Release, held_out: HeldOutQuestions) -> list[Pair]:
    standing = {pair.id: pair for pair in training_pairs(release.character)}
    rows = [*release_rows(release, "train"), *release_rows(release, "dev")]
    kept: dict[int | None, Pair] = {}
    # Oldest first, so that a follow-up comes after its parent.
    for row in sorted(rows, key=lambda row: row.id or 0):
        pair, parent = standing.get(row.revision), kept.get(row.follows)
        # A follow-up carries its parent's words, so it goes wherever the parent goes.
        if pair and (parent or not row.is_follow_up) and pair.question not in held_out:
            follows = parent.answer if parent else None
            kept[row.id] = pair._replace(likes=row.likes, follows=follows, pinned=False)
    return list(kept.values())


def allowed_extension(
    extended: ExtendedPairs, pairs: Sequence[Pair], held_out: HeldOutQuestions
) -> ExtendedPairs:
    """Its version is its own, since the live bot's index is shared by version."""
    ids = {pair.id for pair in pairs}
    sampled = sorted(key for keys in held_out.sampled_by_digits.values() for key in keys)
    return ExtendedPairs(
        fingerprint([], repr((extended.version, sorted(ids), sorted(held_out.keys), sampled))),
        lambda: ((post, pk) for post, pk in extended.rows() if pk in ids and post not in held_out),
    )


def lessons_without_test_split(release: Release, sampled: Sequence[str]) -> Lessons:
    held_out = HeldOutQuestions((row.question for row in release_rows(release, "test")), sampled)
    pairs, extended = allowed_pairs(release, held_out), extended_pairs(release.character)
    return Lessons(pairs, extended and allowed_extension(extended, pairs, held_out))

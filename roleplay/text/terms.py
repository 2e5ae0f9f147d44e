"""Search terms that need no dictionary: Latin words, and other characters alone and in pairs."""

from itertools import pairwise

import regex

from roleplay.text.keys import fold
from roleplay.text.words import english_stem

RUNS = regex.compile(r"(?P<word>[\p{Latin}0-9]+)|[^\p{Latin}\p{ASCII}\p{P}\p{Z}\p{C}]+")
KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
LONGEST_WORD = 40


def terms(text: str, *, singles: bool = True) -> list[str]:
    """Without `singles`, the fewest terms that a text holding this one is sure to have."""
    found = []
    for match in RUNS.finditer(fold(text).translate(KATAKANA_TO_HIRAGANA)):
        run = match.group()
        if match["word"]:
            found.append(english_stem(run[:LONGEST_WORD]))
            continue
        found += map("".join, pairwise(run))
        if singles or len(run) == 1:
            found += run
    return list(dict.fromkeys(found))

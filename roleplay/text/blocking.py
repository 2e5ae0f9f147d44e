"""Finding blocked words in any width, kana or case."""

from collections.abc import Callable
from functools import lru_cache

import regex

from roleplay.text.keys import fold

TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
INVISIBLE = regex.compile(r"[\p{Cf}\p{Default_Ignorable_Code_Point}]+")
# What people put between letters to get past a filter. Commas end too many innocent phrases.
FILLER = r"[\s.*_/・·-]"
LATIN = r"\p{Latin}"


def plain(text: str) -> str:
    return fold(INVISIBLE.sub("", text)).translate(TO_HIRAGANA)


def pattern_of(word: str) -> str:
    """Latin letters match as whole words ("ass" is not in "class"), except beside a `*`."""
    letters = regex.sub(FILLER, "", word)
    if not letters:
        return ""
    before = f"(?<!{LATIN})" if regex.match(LATIN, word[0]) else ""
    after = f"(?!{LATIN})" if regex.match(LATIN, word[-1]) else ""
    return before + f"{FILLER}*+".join(map(regex.escape, letters)) + after


@lru_cache(maxsize=64)
def finder_of(words: str) -> Callable[[str], bool]:
    """Whether a text holds any of `words`, which are one a line."""
    patterns = [pattern_of(word.strip()) for word in plain(words).splitlines()]
    if not any(patterns):
        return lambda text: False
    search = regex.compile("|".join(filter(None, patterns))).search
    return lambda text: search(plain(text)) is not None

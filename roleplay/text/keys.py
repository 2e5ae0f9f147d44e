"""Search keys. Text itself is stored as typed, since NFKC ruins kaomoji."""

import hashlib
import unicodedata
from functools import lru_cache

import regex

PUNCTUATION = regex.compile(r"\p{P}+")


def fold(text: str) -> str:
    """One spelling for every width and case, with lone surrogates replaced."""
    return unicodedata.normalize("NFKC", text.encode(errors="replace").decode()).casefold()


@lru_cache(maxsize=16_384)
def text_key(text: str) -> str:
    """Equal for texts that differ only in width, case, spacing or punctuation."""
    folded = "".join(fold(text).split())
    return PUNCTUATION.sub("", folded) or folded


def text_hash(text: str) -> int:
    """The key as a 63-bit number, the same in every process."""
    return int.from_bytes(hashlib.blake2b(text_key(text).encode(), digest_size=8).digest()) >> 1

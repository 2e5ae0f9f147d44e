"""Words of Japanese, English and Chinese."""

import re
import threading
from functools import cache, lru_cache
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import snowballstemmer
import sudachipy

from roleplay.text.keys import fold

MAX_CHARACTERS = 4000
# Sudachi refuses what normalises to more than 65,535 bytes, and one character can become 33.
SUDACHI_CHARACTERS = 1900
INSTALLED_DICTIONARY = Path(str(files("sudachidict_core") / "resources" / "system.dic"))

JAPANESE_CONTENT = {"名詞", "代名詞", "動詞", "形容詞", "形状詞", "副詞", "感動詞", "連体詞"}
JAPANESE_LIGHT_VERBS = {"為る", "有る", "居る", "成る", "御座る"}
ENGLISH_FUNCTION_WORDS = frozenset(
    "a an the am is are was were be been do does did to of in on at by for with as and or but "  # noqa: SIM905
    "if it this that these those there so s t re m ve ll d".split()
)
# jieba's tags for particles, prepositions, conjunctions, final particles and punctuation.
CHINESE_FUNCTION_TAGS = ("u", "p", "c", "y", "x")


class Word(NamedTuple):
    surface: str
    # For matching only: it erases a character's voice (っす becomes です).
    normal: str
    # Sudachi's first two levels joined by "-", jieba's tag, or "" in English.
    tag: str
    is_content: bool


def words(text: str, language: str, dictionary: Path = INSTALLED_DICTIONARY) -> list[Word]:
    """Any text is accepted. `dictionary` is Sudachi's, and matters for Japanese only."""
    text = text[:MAX_CHARACTERS].encode(errors="replace").decode()
    if language == "ja":
        return japanese_words(text, dictionary)
    return chinese_words(text) if language == "zh" else english_words(text)


def content_words(of: list[Word]) -> list[str]:
    """What to search for. A text without content words, such as "？？", keeps all of its own."""
    return [w.normal for w in of if w.is_content] or [w.normal for w in of if w.normal.strip()]


@cache
def sudachi_dictionary(path: Path) -> sudachipy.Dictionary:
    return sudachipy.Dictionary(dict=str(path))


@lru_cache(maxsize=256)
def sudachi_tokenizer(path: Path, thread: int) -> sudachipy.Tokenizer:
    # Keyed by thread because a tokenizer raises when two share it.
    return sudachi_dictionary(path).create()


def japanese_words(text: str, dictionary: Path) -> list[Word]:
    found, tokenizer = [], sudachi_tokenizer(dictionary, threading.get_ident())
    pieces = (text[at : at + SUDACHI_CHARACTERS] for at in range(0, len(text), SUDACHI_CHARACTERS))
    for morpheme in chain.from_iterable(map(tokenizer.tokenize, pieces)):
        major, minor = morpheme.part_of_speech()[:2]
        normal = morpheme.normalized_form()
        is_content = major in JAPANESE_CONTENT and normal not in JAPANESE_LIGHT_VERBS
        found.append(Word(morpheme.surface(), normal, f"{major}-{minor}", is_content))
    return found


@lru_cache(maxsize=50_000)
def english_stem(word: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def english_words(text: str) -> list[Word]:
    found = []
    for surface in re.findall(r"\w+|[^\w\s]", text):
        folded = fold(surface)
        is_content = folded.isalnum() and folded not in ENGLISH_FUNCTION_WORDS
        found.append(Word(surface, english_stem(folded), "", is_content))
    return found


def chinese_words(text: str) -> list[Word]:
    import rjieba  # Importing it builds its dictionary, which most sites never need.

    return [
        Word(surface, fold(surface), tag, not tag.startswith(CHINESE_FUNCTION_TAGS))
        for surface, tag in rjieba.tag(text)
    ]

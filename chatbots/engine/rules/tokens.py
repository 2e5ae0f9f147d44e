"""The units that patterns match: words, or single characters of Japanese and Chinese."""

import re
from typing import NamedTuple

from roleplay.text.keys import fold

UNSPACED = "々-〇ぁ-ゖゝ-ゟァ-ヺー-ヿ㐀-鿿\uf900-\ufaff\uff66-\uff9d\U00020000-\U0003ffff"
VOICING_MARKS = "\u3099\u309a\uff9e\uff9f"
TOKEN = rf"[{UNSPACED}][{VOICING_MARKS}]?|(?:[^\W_{UNSPACED}][\u0300-\u036f]*)+"
TEXT_TOKEN = re.compile(TOKEN)
PATTERN_TOKEN = re.compile(rf"[*_^#\uff0a\uff3f\uff3e\uff03]|{TOKEN}")
SENTENCE_BREAK = re.compile(r"(?<=[。！？!?])(?![。！？!?])|(?<=\.)\s|\n")
# English rule sets expect the interpreter to have spelled these out.
CONTRACTIONS = [
    (re.compile(short.replace("'", "['\u2019]") + r"\b", re.IGNORECASE), full)
    for short, full in [
        (r"\bcan(?:'|no)t", "can not"),
        (r"\bwon't", "will not"),
        (r"\Bn't", " not"),
        (r"\b'm", " am"),
        (r"\b're", " are"),
        (r"\b've", " have"),
        (r"\b'll", " will"),
        (r"\b(he|she|it|that|there|what|who|where|when|how)'s", r"\1 is"),
    ]
]


class Token(NamedTuple):
    key: str
    # The text as typed, and what separates it from the next token.
    surface: str = ""
    gap: str = ""


def spelled_out(text: str) -> str:
    for short, full in CONTRACTIONS:
        text = short.sub(full, text)
    return text


def tokens(text: str) -> list[Token]:
    text = spelled_out(text)
    found = list(TEXT_TOKEN.finditer(text))
    starts = [match.start() for match in found[1:]] + [len(text)]
    return [
        Token("".join(fold(match[0]).split()), match[0], text[match.end() : start])
        for match, start in zip(found, starts, strict=False)
    ]


def pattern_keys(pattern: str) -> list[str]:
    return ["".join(fold(t).split()) for t in PATTERN_TOKEN.findall(spelled_out(pattern))]


def typed_text(of: list[Token]) -> str:
    return "".join(t.surface + t.gap for t in of[:-1]) + of[-1].surface if of else ""


def sentences(text: str) -> list[str]:
    return [part.strip() for part in SENTENCE_BREAK.split(text) if TEXT_TOKEN.search(part)]


def tidy(text: str) -> str:
    """Drops the layout of the XML source."""
    wide = rf"[{UNSPACED}、。，！？「」]"
    return re.sub(rf"(?<={wide}) (?={wide})| (?=[.,!?](?: |$))", "", " ".join(text.split()))

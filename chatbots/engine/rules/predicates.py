"""Splits a Japanese sentence into its last predicate and the ending after it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from chatbots.engine.rules.conjugation import POLITE_FORMS
from roleplay.text.words import Word

KANA = re.compile("[ぁ-ゖァ-ヺー]+")
FRAGMENT = re.compile("[ぁ-ゖ]")
STOP = re.compile("[。．！？!?♪\n]")
SYMBOLS = ("補助記号", "空白")
NOUNS = ("名詞", "代名詞", "形状詞", "接尾辞-名詞的", "接尾辞-形状詞的", "副詞")
# Auxiliaries that conjugate like a verb or an adjective, and so belong to the predicate.
VERB_LIKE = {"てる", "でる", "れる", "られる", "せる", "させる", "ちゃう", "じゃう", "とく"}
ADJECTIVE_LIKE = {"ない", "たい", "らしい"}
QUESTION_WORDS = {"何", "誰", "何処", "どこ", "いつ", "何時", "どう", "どんな", "どの", "どれ"}
QUESTION_WORDS |= {"何故", "なぜ", "どちら", "どっち", "幾ら", "幾つ", "いかが", "如何"}


class Predicate(NamedTuple):
    # "noun" (with na-adjectives), "adjective" or "verb".
    kind: str
    # "statement", "agreement" (ね), "question" or "open question" (with a question word).
    mood: str
    # The sentence up to the end of the predicate, less `polite`.
    head: list[Word]
    # One of POLITE_FORMS, or "".
    polite: str
    ending: str


def surface(of: list[Word]) -> str:
    return "".join(word.surface for word in of)


def split_sentences(text: list[Word]) -> Iterator[tuple[list[Word], str]]:
    """Each sentence's words and closing marks. A quotation stays inside its sentence."""
    start = quotes = 0
    for at, word in enumerate(text):
        if word.tag.startswith(SYMBOLS):
            quotes += (word.tag == "補助記号-括弧開") - (word.tag == "補助記号-括弧閉")
            quotes = max(quotes, 0)
        if at + 1 < len(text) and (quotes or not STOP.search(word.surface)):
            continue
        if at + 1 < len(text) and STOP.search(text[at + 1].surface):
            continue
        end = at + 1
        while end > start and is_closing_mark(text[end - 1]):
            end -= 1
        yield text[start:end], surface(text[end : at + 1])
        start = at + 1


def is_closing_mark(word: Word) -> bool:
    return word.tag.startswith(SYMBOLS) and "括弧" not in word.tag


def predicate(sentence: list[Word], marks: str) -> Predicate | None:
    end = len(sentence)
    while end and is_ending(sentence, end - 1):
        end -= 1
    if not end:
        return None
    head, ending = sentence[:end], surface(sentence[end:])
    mood = mood_of(head, ending, marks)
    for length in (1, 2):
        if end > length and head[-length].normal == "ます":
            polite = surface(head[-length:])
            is_known = polite in POLITE_FORMS
            return Predicate("verb", mood, head[:-length], polite, ending) if is_known else None
    kind = kind_of(head)
    return Predicate(kind, mood, head, "", ending) if kind else None


def is_ending(sentence: list[Word], at: int) -> bool:
    word = sentence[at]
    if not at or not KANA.fullmatch(word.surface):
        return False
    before = sentence[at - 1]
    if word.tag.startswith("助動詞"):
        if word.normal == "ず":
            # The dictionary reads a cat's にゃ as a negative.
            return word.surface.startswith("にゃ")
        return word.normal not in {"ます", "た", *VERB_LIKE, *ADJECTIVE_LIKE}
    if word.surface == "ござる":
        return before.surface == "で"
    # An invented ending is read as an adverb, an interjection, a noun or a stray kana.
    is_last = all(w.tag == "助詞-終助詞" for w in sentence[at + 1 :])
    if is_last and word.tag.startswith((*NOUNS, "接尾辞")) and FRAGMENT.fullmatch(word.surface):
        return True
    if is_last and word.tag.startswith(("副詞", "感動詞", "記号")):
        return not before.tag.startswith(("助詞", *SYMBOLS))
    if is_last and word.tag.startswith("名詞"):
        return before.tag.startswith(("助動詞", "動詞", "形容詞")) and before.surface != "な"
    return word.tag.startswith("助詞")


def kind_of(head: list[Word]) -> str | None:
    """None unless the last word is in a form that can end a sentence."""
    last = head[-1]
    if last.tag.startswith(NOUNS):
        return "noun"
    if last.normal == "た" and last.surface in ("た", "だ") and len(head) > 1:
        if head[-2].normal in ("だ", "です"):
            return None
        return (
            "adjective"
            if head[-2].surface.endswith("かっ") and inflects_like_i(head[-2])
            else "verb"
        )
    if inflects_like_i(last):
        return "adjective" if last.surface.endswith("い") else None
    if last.tag.startswith("動詞") or last.normal in VERB_LIKE:
        is_volitional = last.surface.endswith("おう")
        return "verb" if last.surface[-1] in (last.normal[-1], "る") and not is_volitional else None
    return None


def inflects_like_i(word: Word) -> bool:
    return "形容詞" in word.tag or word.normal in ADJECTIVE_LIKE


def mood_of(head: list[Word], ending: str, marks: str) -> str:
    if ending.endswith("ね"):
        return "agreement"
    if "?" in marks or "？" in marks:
        return "open question" if any(w.normal in QUESTION_WORDS for w in head) else "question"
    return "statement"

"""Learns a Japanese character's sentence endings and pronoun, and puts them on neutral text."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from chatbots.engine.rules.conjugation import plain_form
from chatbots.engine.rules.predicates import Predicate, predicate, split_sentences, surface
from roleplay.text.words import Word

MIN_COUNT = 3
MIN_SHARE = 0.3
# Stands for ます, ません or ました at the start of a learned ending.
POLITE = "+"
# These add a meaning of their own, or leave the sentence unfinished.
MEANINGFUL = re.compile(
    "でしょ|だろ|かも|まい|べき|から|ので|けど|けれど|って|だけ|のに|なら|^か$|[でま]すか$"
)
UNFINISHED = re.compile("^(?:.*[がしてはをにともへば]|で|な)$")
NEUTRAL = re.compile("(?:です|だ)?(?:よ|ね|よね)?")
NEUTRAL_QUESTION = re.compile("(?:です)?か?")
PRONOUNS = {
    "私",
    "わたし",
    "わたくし",
    "あたし",
    "あたい",
    "僕",
    "ぼく",
    "ボク",
    "俺",
    "おれ",
    "オレ",
}
PRONOUNS |= {"おいら", "オイラ", "わし", "ワシ", "儂", "拙者", "我輩", "吾輩", "わらわ", "あっし"}


def learn(answers: Sequence[list[Word]]) -> dict[str, str]:
    """The habitual ending for each "kind mood" that has one, and the "pronoun"."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for answer in answers:
        for word in answer:
            if word.surface in PRONOUNS:
                seen["pronoun"][word.surface] += 1
        for sentence, marks in split_sentences(answer):
            if (found := predicate(sentence, marks)) and is_evidence(found):
                seen[slot(found)][(POLITE if found.polite else "") + found.ending] += 1
    voice = {}
    for name, counts in seen.items():
        [(habit, count)] = counts.most_common(1)
        if count >= max(MIN_COUNT, MIN_SHARE * counts.total()):
            voice[name] = habit
    return voice


def slot(of: Predicate) -> str:
    return f"{of.kind} {of.mood}"


def is_evidence(found: Predicate) -> bool:
    ending = found.ending.removesuffix("か") if "question" in found.mood else found.ending
    # A bare noun is as often a heading or a cry as a sentence.
    is_bare_noun = found.kind == "noun" and found.mood == "statement" and not ending
    return not (is_bare_noun or MEANINGFUL.search(ending) or UNFINISHED.match(ending))


def convert(text: list[Word], voice: Mapping[str, str]) -> str:
    return "".join(
        converted(with_pronoun(sentence, voice), marks, voice) + marks
        for sentence, marks in split_sentences(text)
    )


def with_pronoun(sentence: list[Word], voice: Mapping[str, str]) -> list[Word]:
    if any("括弧" in word.tag for word in sentence):
        return sentence
    pronoun = voice.get("pronoun", "私")
    return [w._replace(surface=pronoun) if w.surface == "私" else w for w in sentence]


def converted(sentence: list[Word], marks: str, voice: Mapping[str, str]) -> str:
    found = predicate(sentence, marks)
    if found is None or not is_neutral(found) or (ending := voice.get(slot(found))) is None:
        return surface(sentence)
    if ending.startswith(POLITE):
        # A plain verb is left alone, since ますわ does not license 行くわ.
        if found.polite:
            return surface(found.head) + found.polite + ending.removeprefix(POLITE)
    elif not found.polite:
        return surface(found.head) + ending
    elif plain := plain_form(found.head[-1], found.polite):
        return surface(found.head[:-1]) + plain + ending
    return surface(sentence)


def is_neutral(found: Predicate) -> bool:
    if found.kind == "noun" and not found.ending:
        return False
    neutral = NEUTRAL_QUESTION if "question" in found.mood else NEUTRAL
    return neutral.fullmatch(found.ending) is not None

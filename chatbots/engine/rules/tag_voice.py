"""Learns a habitual tag (", dear reader") or final particle (喵) in English and Chinese."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from roleplay.text.words import Word

MIN_COUNT = 3
# Of answers. Even a famous catchphrase is missing from most of them.
MIN_SHARE = 0.15
# 了, 吗 and 吧 are left out because they change the meaning.
PARTICLES = "喵汪呀哦喔哟呦啦呢哒嗷捏咩嘞呐噢啊唷咯"
CLOSING = "[.!?。！？~～…]"
HABITS = {
    "en": re.compile(rf" (,(?: [^\W\d]+){{1,3}})(?: {CLOSING}|$)"),
    "zh": re.compile(rf"([{PARTICLES}]|，\w{{1,3}})(?:{CLOSING}|$)"),
}
MEANINGFUL = {", too", ", though", ", please", ", either", ", yet", ", thanks", ", thank you"}
MEANINGFUL |= {"，谢谢", "，你呢", "，好吗", "，对吧"}
LAST_SENTENCE = re.compile(rf"(.*\w)({CLOSING}*)", re.DOTALL)


def learn(answers: Sequence[list[Word]], language: str) -> dict[str, str]:
    counts: Counter[str] = Counter()
    for answer in answers:
        text = (" " if language == "en" else "").join(word.surface for word in answer)
        counts.update(sorted(set(HABITS[language].findall(text)) - MEANINGFUL))
    enough = max(MIN_COUNT, MIN_SHARE * len(answers))
    habits = [tag for tag, count in counts.most_common(1) if count >= enough]
    return {"tag": habits[0]} if habits else {}


def convert(text: str, voice: Mapping[str, str]) -> str:
    """Only the last sentence is tagged: a tag on each would be a parody."""
    tag, found = voice.get("tag"), LAST_SENTENCE.fullmatch(text)
    if not tag or not found or found[1].endswith(tag):
        return text
    body, marks = found.groups()
    is_question = "？" in marks or "?" in marks
    if tag in PARTICLES and (is_question or body[-1] in PARTICLES + "吗吧"):
        return text
    return f"{body}{tag}{marks}"

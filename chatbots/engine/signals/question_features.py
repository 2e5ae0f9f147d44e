"""What the question classifiers and the center-word CRF see of a Japanese text."""

import re
from itertools import pairwise

from roleplay.text.words import Word

SENTENCE_ENDS = frozenset("。.!?♪\n")
INTERROGATIVE = re.compile(
    "何|なに|なん$|なんで|なぜ|誰|だれ|どなた|どこ|どちら|どっち|どれ|どの|どんな|どう$|どー|"
    "いかが|いつ$|いつ頃|いくつ|いくら|幾"
)


def is_noun(word: Word) -> bool:
    return word.tag.startswith(("名詞", "接尾辞-名詞的"))


def sentences(words: list[Word]) -> list[range]:
    ends = [word.normal[:1] in SENTENCE_ENDS for word in words]
    cuts = [i for i in range(1, len(words)) if ends[i - 1] and is_spoken(words[i])]
    return [range(start, stop) for start, stop in pairwise([0, *cuts, len(words)])]


def is_spoken(word: Word) -> bool:
    return not word.tag.startswith(("補助記号", "空白"))


def focus(words: list[Word]) -> range:
    """The sentence that wants a reply: the last with a question mark, or else the last."""
    marks = [i for i, word in enumerate(words) if "?" in word.normal]
    spans = sentences(words)
    return next(span for span in spans if marks[-1] in span) if marks else spans[-1]


def interrogatives(words: list[Word]) -> list[int]:
    """Positions of question words, without the indefinite ones (何か, 誰も, いつでも)."""
    following = [word.surface for word in words[1:]] + [""]
    return [
        i
        for i, word in enumerate(words)
        if INTERROGATIVE.match(word.surface) and following[i] not in ("か", "も")
    ]


def type_features(words: list[Word], span: range) -> set[str]:
    spoken = [words[i] for i in span if is_spoken(words[i])]
    normals = [word.normal for word in spoken]
    marks = sum("?" in word.normal for word in words)
    asking = interrogatives(spoken)
    found = {f"marks={min(marks, 2)}", f"asks={bool(asking)},{bool(marks)}"}
    found.update(f"w={normal}" for normal in normals)
    found.update(f"b={a} {b}" for a, b in pairwise(["^", *normals, "$"]))
    if spoken:
        found.add(f"end={spoken[-1].tag},{bool(marks)}")
        found.add("end=" + "".join(word.surface for word in spoken[-2:]) + f",{bool(marks)}")
    for i in asking:
        found.update(f"q={' '.join(normals[i : i + length])}" for length in (1, 2, 3))
    # The noun next to the question word names what is wanted: 好きな[色]は何, どんな[色].
    pivot = asking[-1] if asking else len(spoken)
    before = [word for word in spoken[:pivot] if is_noun(word)][-1:]
    after = [word for word in spoken[pivot : pivot + 3] if is_noun(word)][:1]
    if asking or normals[-1:] in (["は"], ["って"]) or "好き" in normals[:-3]:
        for head in before + after:
            found.update((f"head={head.normal}", f"head~{head.normal[-1:]}"))
    return found


def center_features(words: list[Word], span: range) -> list[list[str]]:
    normals = ["^", *(word.normal for word in words), "$", "$"]
    tags = ["^", *(word.tag for word in words), "$"]
    return [
        [
            f"w={word.normal}",
            f"t={word.tag}",
            f"w-={normals[i]}",
            f"w+={normals[i + 2]}",
            f"w++={normals[i + 3]}",
            f"t-={tags[i]} {word.tag}",
            f"t+={word.tag} {tags[i + 2]}",
            f"in={i in span}",
        ]
        if word.tag.startswith(("名詞", "接", "形状詞", "記号"))
        else [f"t={word.tag}"]
        for i, word in enumerate(words)
    ]

"""What the question classifiers and the center-word CRF see of a Japanese text."""

import re
from itertools import pairwise

from roleplay.text.words import Word

SENTENCE_ENDS = frozenset("。.!?♪\n")
INTERROGATIVE = re.compile(
    "何|なに|なん$|なんで|なぜ|誰|だれ|どなた|どこ|どちら|どっち|どれ|どの|どんな|どう$|どー|"
    "どうい|いかが|いつ$|いつ頃|いくつ|いくら|幾"
)
# Wordings that mean the same, so that a rare one is read like a common one.
CUES = {
    name: re.compile(pattern)
    for name, pattern in {
        "greeting": "こんにち|こんばん|おはよ|おやすみ|ありがと|ごめん|よろしく|おめでと|久しぶり|"
        "お疲れ|おつかれ|ただいま|おかえり|さよう?なら|またね|はじめまして|初めまして",
        "request": "([てで](よ|ね|くれ|ほしい|ください|下さい)?|ちょうだい|なさい|"
        "[しよこぼろ]うよ?|お願い)$",
        "tell": "教えて|聞かせて|知りたい",
        "choice": "どっち|どちら[がを派]|それとも|派.*派",
        "reason": "なぜ|何故|どうして|(なん|何)で(?![すし])|理由|きっかけ|由来|原因|動機",
        "method": "どうやっ|どのように|どう(すれ|したら)|方法|コツ|秘訣|[りい仕]方",
        "opinion": "どう(思|考|です|でした|だった|かな|$)|いかが|感想|印象|意見",
        "description": "(って|とは)(何|なに|なん|どんな|どういう)|とは$|意味|について|どんな感じ",
        "liking": "(好き|嫌い|苦手|得意)な(?![のん])|お気に入り|おすすめ|オススメ|趣味|好物|推し",
        "activity": "(何|なに)を?(し[てたまよ]|する|され|やっ)|過ご|予定",
        "person": "(誰|だれ|どなた)(?![かも])",
        "place": "(どこ|何処)(?!か(?!ら)|も)|出身",
        "time": "いつ(?![かも]|でも)|何(時(?!間)|曜|月)",
        "quantity": "ど[のれ](くらい|ぐらい|位)|いく[つら]|何[人歳才回個本匹冊枚杯円キセ]",
        "asking": "(の|か|かな|かい|っけ|は)$",
    }.items()
}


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
    surfaces = [word.surface for word in words] + ["", ""]
    return [
        i
        for i, word in enumerate(words)
        if INTERROGATIVE.match(word.surface)
        and surfaces[i + 1] not in ("か", "も")
        and surfaces[i + 1 : i + 3] != ["で", "も"]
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
    text = "".join(word.surface for word in spoken)
    cues = [name for name, pattern in CUES.items() if pattern.search(text)]
    found.update(f"cue={name}{asks}" for name in cues for asks in ("", f",{bool(asking)}"))
    if asking or normals[-1:] in (["は"], ["って"]) or "tell" in cues or "liking" in cues:
        for head in heads(spoken, asking[-1] if asking else len(spoken)):
            found.update((f"head={head.normal}", f"head~{head.normal[-1:]}"))
    return found


def heads(words: list[Word], pivot: int) -> list[Word]:
    """The nouns that may name what is wanted: 好きな[色]は何, どんな[色], [鳥]の[名前]は."""
    nouns = [i for i, word in enumerate(words) if is_noun(word)]
    before = [i for i in nouns if i < pivot]
    named = 2 if before and words[before[-1]].normal in ("名前", "名", "名称") else 1
    after = [i for i in nouns if pivot <= i < pivot + 3]
    topics = [i for i in nouns if i + 1 < len(words) and words[i + 1].normal == "は"]
    return [words[i] for i in before[-named:] + after[:1] + topics[-1:]]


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

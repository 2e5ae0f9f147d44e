"""Plain forms of Japanese verbs, from the stem that comes before ます."""

from roleplay.text.words import Word

# The stem's last kana, and what takes its place in the present, negative and past.
GODAN = {
    "い": ("う", "わない", "った"),
    "き": ("く", "かない", "いた"),
    "ぎ": ("ぐ", "がない", "いだ"),
    "し": ("す", "さない", "した"),
    "ち": ("つ", "たない", "った"),
    "に": ("ぬ", "なない", "んだ"),
    "び": ("ぶ", "ばない", "んだ"),
    "み": ("む", "まない", "んだ"),
    "り": ("る", "らない", "った"),
}
ICHIDAN = ("る", "ない", "た")
IRREGULAR = {
    ("し", "為る"): ("する", "しない", "した"),
    ("き", "来る"): ("くる", "こない", "きた"),
    ("あり", "有る"): ("ある", "ない", "あった"),
    ("有り", "有る"): ("有る", "ない", "有った"),
    ("いき", "行く"): ("いく", "いかない", "いった"),
    ("行き", "行く"): ("行く", "行かない", "行った"),
    ("い", "居る"): ("いる", "いない", "いた"),
    ("み", "見る"): ("みる", "みない", "みた"),
    ("でき", "出来る"): ("できる", "できない", "できた"),
}
POLITE_FORMS = ("ます", "ません", "ました")
# Humble verbs and set phrases, which are odd or mean something else when plain.
POLITE_ONLY = {"御座る", "致す", "頂く", "申す", "参る", "存ずる", "畏まる", "済む", "おる"}


def plain_form(stem: Word, polite: str) -> str | None:
    """`polite` is one of POLITE_FORMS. None when the verb's class is in doubt."""
    form, last = POLITE_FORMS.index(polite), stem.surface[-1]
    if stem.normal in POLITE_ONLY or stem.surface == "おり":
        return None
    if irregular := IRREGULAR.get((stem.surface, stem.normal)):
        return irregular[form]
    # The e row goes by sound, since the normal form of a potential verb (話せ) is 話す.
    if last in "えけげせぜてでねべめれじ" or stem.normal.endswith(last + "る"):
        return stem.surface + ICHIDAN[form]
    if last in GODAN and stem.normal.endswith(GODAN[last][0]):
        return stem.surface[:-1] + GODAN[last][form]
    return None

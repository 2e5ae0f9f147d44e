"""Section 5.1's labels for free: an emoticon names the emotion, and leaves the text."""

import regex

# Kaomoji are told by their eyes and mouth, since their spellings are endless.
FACES = {
    "happiness": (
        "😀😃😄😁😆😊☺🙂😍🥰😘🤗🤩🥳😋❤💕💖👍🎉",
        r"\^[_＿ｰ-]?\^|＾[_＿]?＾|[\^＾≧´][oOω▽∀ヮ][\^＾≦`｀]",
        r":-?[)D]",
    ),
    "sadness": (
        "😢😭😞😔😥😿🥺☹🙁💔",
        r"[TＴ;；][_＿oωдД^][TＴ;；]|[>＞][_＿][<＜]|´・ω・[`｀]",
        r":'?-?\(",
    ),
    "disgust": ("🤢🤮😖😒💩", r"[¬￢][_＿][¬￢]|´[дД][`｀]", r":-?&"),
    "surprise": ("😮😯😲😳🤯😱🙀", r"[゜ﾟ°⊙◎][oOロдД□_][゜ﾟ°⊙◎]", r":-?[oO]|[oO]_[oO]"),
    "anger": ("😠😡🤬👿💢😤", r"[`｀][ヘへ皿Дд]´|[#＃╬]|ಠ[益_]ಠ", r">:-?\("),
}
KAOMOJI = r"[ヽΣ٩＼]?[(（][^()（）\p{Han}\d]{0,4}?(?:%s)[^()（）\p{Han}\d]{0,4}[)）][ノﾉ۶／]?"
# A sideways face stands alone, or every "note:(" would be sad.
SIDEWAYS = r"(?<!\S)(?:%s)(?!\S)"
PATTERNS = {
    emotion: regex.compile(f"[{emoji}]\ufe0f?|{KAOMOJI % features}|{SIDEWAYS % sideways}")
    for emotion, (emoji, features, sideways) in FACES.items()
}


def labelled_by_emoticon(text: str) -> tuple[str, str] | None:
    """The text without its emoticons, and their emotion. None if they are absent or disagree."""
    shown = [emotion for emotion, pattern in PATTERNS.items() if pattern.search(text)]
    if len(shown) != 1:
        return None
    bare = PATTERNS[shown[0]].sub("", text).strip()
    return (bare, shown[0]) if bare else None

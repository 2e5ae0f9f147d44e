"""The names that people give the columns."""

from collections.abc import Iterable
from functools import lru_cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from roleplay.exchange.rows import row_error
from roleplay.text.keys import text_key

# Where a file has several names of one column, the earliest here wins.
NAMES = {
    "question": "question questions 質問 質問文 问题 q prompt instruction query input post",
    "answer": "answer answers 回答 回答文 答え 応答 返答 答案 a completion output response reply",
    "likes": "likes like like_count いいね いいね数 点赞",
    "emotion": "emotion 感情 情绪",
    "emotion_by": "emotion_by",
    "author": "author 投稿者 回答者 作者",
    "created_at": "created_at created timestamp date 投稿日時 作成日時 日時 日付",
    "id": "id",
    "follows": "follows",
    "is_follow_up": "is_follow_up",
    "extends": "extends",
}
MAX_TITLE_ROWS = 50
KEYS = {column: [text_key(name) for name in names.split()] for column, names in NAMES.items()}


@lru_cache(maxsize=64)
def find_columns(header: tuple[str, ...]) -> dict[str, list[int]]:
    """The positions of each known column in a header, whatever its case, width and spacing."""
    keys = [text_key(name.replace("\ufeff", "")) for name in header]
    found = {}
    for column, known in KEYS.items():
        if best := next((key for key in known if key in keys), None):
            found[column] = [position for position, key in enumerate(keys) if key == best]
    # In Alpaca's layout, the input is the rest of the instruction.
    if "input" in keys and "question" in found and keys[found["question"][0]] == "instruction":
        found["input"] = [keys.index("input")]
    return found


def has_pair(header: Iterable[str]) -> bool:
    return {"question", "answer"} <= find_columns(tuple(header)).keys()


def column_positions(header: Iterable[str], number: int) -> dict[str, int]:
    found = find_columns(tuple(header))
    for column, positions in found.items():
        if len(positions) > 1:
            cause = _("there are %(count)d %(column)s columns. Keep one.")
            raise row_error(number, cause % {"count": len(positions), "column": column})
    return {column: positions[0] for column, positions in found.items()}


def no_header_error(start: str) -> ValidationError:
    message = _(
        "No header row names the columns question and answer (or prompt and completion, "
        "or 質問 and 回答). The file starts with %(start)s."
    )
    return ValidationError(message % {"start": repr(start[:60])})

"""From a cell as people write it to its value. Each parser raises ValueError with the cause."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from functools import partial
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from roleplay.exchange.rows import AUTHOR, LABELLER, Row, row_error
from roleplay.exchange.times import time_readings
from roleplay.text.emotions import EMOTIONS
from roleplay.validation import validate_text

MAX_LIKES = 1_000_000_000
MAX_AUTHOR_LENGTH = 150
NO_VALUE = {"", "-", "na", "n/a", "#n/a", "nan", "null", "none"}
EMOTION_SPELLINGS = {
    "neutrality": "neutral ふつう 普通 中立 平静",
    "happiness": "happy joy うれしい 喜び",
    "sadness": "sad かなしい 悲しみ",
    "disgust": "disgusted いやだ 嫌悪",
    "surprise": "surprised びっくり 驚き",
    "anger": "angry おこる 怒り",
}
EMOTION_OF = {name: e for e in EMOTIONS for name in (e, *EMOTION_SPELLINGS[e].split())}
EMOTION_GIVERS = {"": AUTHOR, AUTHOR: AUTHOR, LABELLER: LABELLER, "labeler": LABELLER}
FLAGS = {
    **dict.fromkeys(["true", "yes", "y", "1", "1.0", "はい"], True),
    **dict.fromkeys(["false", "no", "n", "0", "0.0", "いいえ", ""], False),
}


def plain(cell: str) -> str:
    """A value's cell in ASCII digits, or "" for the usual ways to write "nothing"."""
    # Reading a date takes time by the square of its length.
    validate_text(cell, required=False)
    cell = unicodedata.normalize("NFKC", cell).strip()
    return "" if cell.lower() in NO_VALUE else cell


def refusal(message: str, cell: str, **values: object) -> ValueError:
    return ValueError(message % {"cell": repr(cell[:40]), **values})


def parse_text(cell: str) -> str:
    validate_text(cell)
    return cell


def parse_author(cell: str) -> str:
    validate_text(cell, MAX_AUTHOR_LENGTH, required=False)
    return cell.strip()


def parse_name(cell: str) -> str:
    # pandas writes a column of numbers with gaps as 1.0, 2.0.
    return re.sub(r"^(\d+)\.0$", r"\1", plain(cell))


def parse_likes(cell: str) -> int:
    number = plain(cell) or "0"
    if re.fullmatch(r"\d(\.\d+)?[eE]\+?0?\d", number):
        number = str(float(number))
    # "1.000" is refused: it is one in Tokyo and a thousand in Berlin.
    match = re.fullmatch(r"\+?(\d{1,12}|\d{1,3}(?:[, ']\d{3}){1,3})([.,]00?)?", number)
    if not match or (likes := int(re.sub(r"\D", "", match[1]))) > MAX_LIKES:
        raise refusal(_("%(cell)s is not a whole number from 0 to %(most)d."), cell, most=MAX_LIKES)
    return likes


def parse_choice(meanings: Mapping[str, object], usual: Iterable[str], cell: str) -> object:
    if (name := plain(cell).lower().rstrip(".。")) not in meanings:
        raise refusal(_("%(cell)s is not one of %(choices)s."), cell, choices=", ".join(usual))
    return meanings[name]


def parse_time(cell: str) -> datetime | None:
    if not (text := plain(cell)):
        return None
    examples = "2024-01-31, 2024-01-31T09:30:00+09:00"
    try:
        readings = {
            time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC) for time in time_readings(text)
        }
    except (ValueError, OverflowError, KeyError) as error:
        message = _("%(cell)s is not a date. Write it like these: %(examples)s.")
        raise refusal(message, cell, examples=examples) from error
    if len(readings) > 1:
        message = _("%(cell)s could be more than one date. Write it like these: %(examples)s.")
        raise refusal(message, cell, examples=examples)
    return readings.pop()


PARSERS: dict[str, Callable[[str], Any]] = {
    "question": parse_text,
    "answer": parse_text,
    "likes": parse_likes,
    "emotion": partial(parse_choice, EMOTION_OF | {"": ""}, EMOTIONS),
    "emotion_by": partial(parse_choice, EMOTION_GIVERS, [AUTHOR, LABELLER]),
    "author": parse_author,
    "created_at": parse_time,
    "id": parse_name,
    "follows": parse_name,
    "is_follow_up": partial(parse_choice, FLAGS, ["true", "false"]),
    "extends": parse_name,
}


def parse_row(number: int, cells: dict[str, str]) -> Row:
    if (addition := cells.pop("input", "")).strip():
        cells["question"] = "\n".join(filter(None, [cells["question"], addition]))
    values = {}
    for column, cell in cells.items():
        try:
            values[column] = PARSERS[column](cell)
        except ValidationError as error:
            raise row_error(number, f"{column}: {error.messages[0]}") from error
        except ValueError as error:
            raise row_error(number, f"{column}: {error}") from error
    return Row(number=number, **values)

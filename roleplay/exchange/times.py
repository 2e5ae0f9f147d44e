"""Dates and times as people and spreadsheets write them."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from dateutil import parser as dates

ZONE_OFFSETS = {None: None, "UTC": 0, "GMT": 0, "Z": 0, "JST": 9 * 3600}
SPREADSHEET_EPOCH = datetime(1899, 12, 30)
# As in 3/5/2024, which is in March or in May.
YEAR_LAST = re.compile(r"\s*(\d\d?)[/.-](\d\d?)[/.-](\d{4})\b")


def is_day_first(cells: Iterable[str]) -> bool | None:
    """What a column's dates such as 25/3/2024 show. None if there are none, or they disagree."""
    matches = filter(None, map(YEAR_LAST.match, cells))
    orders = {int(m[1]) > 12 for m in matches if max(int(m[1]), int(m[2])) > 12}
    return orders.pop() if len(orders) == 1 else None


def year_first(cell: str, day_first: Callable[[], bool | None]) -> str:
    """Asks for the column's order only if the cell needs it."""
    if not (match := YEAR_LAST.match(cell)) or (order := day_first()) is None:
        return cell
    return match.expand(r"\3-\2-\1" if order else r"\3-\1-\2") + cell[match.end() :]


def zone_offset(name: str | None, offset: int | None) -> int | None:
    # dateutil would ignore a name that it does not know, and be hours wrong.
    return ZONE_OFFSETS[name] if offset is None else offset


def without_japanese(text: str) -> str:
    text = re.sub(r"\([日月火水木金土]\)|[日月火水木金土]曜日", " ", text)
    text = re.sub(r"(\d+)年\s*(\d+)月\s*(\d+)日", r"\1-\2-\3 ", text)
    text = re.sub(r"(\d+)時(\d+)分(?:(\d+)秒)?", lambda m: f"{m[1]}:{m[2]}:{m[3] or 0}", text)
    return re.sub(
        r"午(前|後)\s*([\d:]+)", lambda m: m[2] + (" AM" if m[1] == "前" else " PM"), text
    )


def time_readings(text: str) -> set[datetime]:
    if re.fullmatch(r"\d{10}(\.\d+)?|\d{13}", text):
        seconds = float(text) / (1000 if text.isdigit() and len(text) == 13 else 1)
        return {datetime.fromtimestamp(seconds, UTC)}
    # A spreadsheet's count of days, from 1982 to 2064.
    if re.fullmatch(r"[345]\d{4}([.,]\d+)?", text):
        days = float(text.replace(",", "."))
        return {SPREADSHEET_EPOCH + timedelta(seconds=round(days * 86400))}
    with suppress(ValueError):
        return {datetime.fromisoformat(text)}
    text = without_japanese(text)
    read = partial(dates.parse, text, tzinfos=zone_offset)
    # Two readings differ if day and month could swap, or if a default had to fill a gap.
    return {
        read(default=datetime(2000, 1, 1)),
        read(default=datetime(2004, 3, 3), dayfirst=not re.match(r"\d{4}", text)),
    }

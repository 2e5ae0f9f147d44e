"""JSON Lines: one object a line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _

from roleplay.exchange.columns import column_positions, has_pair
from roleplay.exchange.openai_file import ChatReader
from roleplay.exchange.rows import Cells, ExportedRow, json_line, row_error


def read_jsonl(lines: Iterator[str]) -> Iterator[Cells]:
    """Each line is a pair, or a conversation in OpenAI's chat format."""
    chats = ChatReader()
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        record = parse_line(number, line)
        if isinstance(record, dict) and has_pair(record):
            yield number, cells_of(number, record)
        elif isinstance(record, dict) and "messages" in record:
            yield from chats.read(number, record["messages"])
        else:
            cause = _('expected one object with "question" and "answer", or with "messages".')
            raise row_error(number, cause)


def parse_line(number: int, line: str) -> object:
    try:
        # Numbers stay as written: 42 is a fine answer, and 1.50 is not 1.5.
        return json.loads(line, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        cause = _("not JSON (%(error)s). Write one object on each line.")
        raise row_error(number, cause % {"error": getattr(error, "msg", error)}) from error


def cells_of(number: int, record: dict[str, Any]) -> dict[str, str]:
    values = list(record.values())
    cells = {column: values[at] for column, at in column_positions(record, number).items()}
    for column, value in cells.items():
        if isinstance(value, bool):
            cells[column] = json.dumps(value)
        elif not isinstance(value, str | None):
            raise row_error(number, f"{column}: " + _("expected text or a number."))
    return {column: value or "" for column, value in cells.items()}


def write_jsonl(rows: Iterable[ExportedRow]) -> Iterator[str]:
    return (json_line(row.record) for row in rows)

"""JSON Lines: one object a line."""

import json
from collections.abc import Iterable, Iterator

from roleplay.exchange.columns import column_positions, has_pair
from roleplay.exchange.rows import ExportedRow, row_error


def read_jsonl(lines: Iterator[str]) -> Iterator[tuple[int, dict[str, str]]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield number, cells_of(number, line)


def cells_of(number: int, line: str) -> dict[str, str]:
    try:
        # Numbers stay as written: 42 is a fine answer, and 1.50 is not 1.5.
        record = json.loads(line, parse_int=str, parse_float=str, parse_constant=str)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", "nested too deeply")
        raise row_error(number, f"not JSON ({cause}). Write one object on each line.") from error
    if not isinstance(record, dict) or not has_pair(record):
        raise row_error(number, 'expected one object with "question" and "answer".')
    values = list(record.values())
    cells = {column: values[at] for column, at in column_positions(record, number).items()}
    for column, value in cells.items():
        if not isinstance(value, str | None):
            raise row_error(number, f"{column}: expected text or a number.")
    return {column: value or "" for column, value in cells.items()}


def write_jsonl(rows: Iterable[ExportedRow]) -> Iterator[str]:
    return (json.dumps(row.record, ensure_ascii=False) + "\n" for row in rows)

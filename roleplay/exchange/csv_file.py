"""CSV and TSV, as spreadsheets save them."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain, islice

from django.utils.translation import gettext as _

from roleplay.exchange.columns import MAX_TITLE_ROWS, column_positions, has_pair, no_header_error
from roleplay.exchange.rows import COLUMNS, Cells, ExportedRow, row_error

DELIMITERS = ",\t;|"
# A leading apostrophe keeps such a cell text. Cells that already look escaped get one more.
FORMULA = re.compile(r"'*[=+\-@\t\r\n＝＋－＠]")


def escape(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) else cell


def unescape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def find_header(lines: Iterator[str]) -> tuple[int, str, str]:
    """The header's row number, line and delimiter. Whatever stands above it is a title."""
    first = ""
    for number, line in enumerate(islice(lines, MAX_TITLE_ROWS), 1):
        first = first or line.strip()
        for delimiter in DELIMITERS:
            if has_pair(line.split(delimiter)):
                return number, line, delimiter
    raise no_header_error(first)


def read_csv(lines: Iterator[str]) -> Iterator[Cells]:
    number, line, delimiter = find_header(lines)
    padded = f"{delimiter} " in line
    reader = csv.reader(
        chain([line], lines), delimiter=delimiter, skipinitialspace=padded, strict=True
    )
    number -= 1
    try:
        header = next(reader)
        number += 1
        if not has_pair(header):
            raise row_error(number, _("the whole header is in one cell. Split it into columns."))
        columns = column_positions(header, number)
        # Our own exports hold line ends as typed. Elsewhere they only tell who saved the file.
        is_export = header == list(COLUMNS)
        for cells in reader:
            number += 1
            if not "".join(cells).strip() or cells == header:
                continue
            if "".join(cells[len(header) :]).strip():
                cause = _(
                    "it has %(cells)d cells and the header has %(names)d. "
                    "Put quotes around text that contains %(delimiter)s."
                )
                found = {"cells": len(cells), "names": len(header), "delimiter": repr(delimiter)}
                raise row_error(number, cause % found)
            cells += [""] * (len(header) - len(cells))
            if not is_export:
                cells = [re.sub(r"\r\n?", "\n", cell) for cell in cells]
            yield number, {column: unescape(cells[at]) for column, at in columns.items()}
    except csv.Error as error:
        cause = _("a quote is unclosed or misplaced (%(error)s).") % {"error": error}
        raise row_error(number + 1, cause) from error


def csv_line(cells: Iterable[object]) -> str:
    line = StringIO()
    csv.writer(line).writerow(escape(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def write_csv(rows: Iterable[ExportedRow]) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + csv_line(COLUMNS)
    yield from (csv_line(row.record.values()) for row in rows)

"""Excel workbooks (.xlsx)."""

import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime, time
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell

from roleplay.exchange.columns import MAX_TITLE_ROWS, column_positions, has_pair, no_header_error
from roleplay.exchange.excel_bombs import refuse_bomb
from roleplay.exchange.rows import COLUMNS, Cells, ExportedRow, row_error

SHEET_ROWS = 1_048_576
MAX_COLUMNS = 100
MAX_SHEETS = 100
# XML cannot hold these, or would turn them into others, so Excel writes them as _x000D_.
UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
WRITTEN_CODE = re.compile(r"_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_")

NumberedRows = Iterator[tuple[int, tuple[Any, ...]]]


@contextmanager
def opened(path: Path) -> Iterator[Workbook]:
    try:
        refuse_bomb(path)
        # An open file, since openpyxl refuses a path that does not end in .xlsx.
        with path.open("rb") as file:
            with warnings.catch_warnings(action="ignore"):
                workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
            with closing(workbook):
                yield workbook
    except ValidationError:
        raise
    # openpyxl lets through whatever its ZIP and XML parsers raise.
    except Exception as error:
        message = _("The file is damaged or not an Excel workbook (%(error)s).")
        raise ValidationError(message % {"error": str(error)[:200]}) from error


def cell_text(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case str() as text:
            return WRITTEN_CODE.sub(lambda code: chr(int(code[1], 16)), text)
        case bool() as flag:
            return str(flag).upper()
        case int() | float() as number if cell.number_format.endswith("%"):
            return f"{number * 100:.15g}%"
        case int() | float() as number:
            return f"{number:.15g}"
        case datetime() as moment:
            return moment.isoformat(" ").removesuffix(" 00:00:00")
        case time() as moment:
            return moment.isoformat().removesuffix(":00")
        case other:
            return str(other)


def find_table(workbook: Workbook) -> tuple[int, list[str], NumberedRows]:
    """The header's row number and names, and the rows below it."""
    tables, start = {}, ""
    sheets: list[Any] = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets[:MAX_SHEETS]:
        # Both bounds are given, since the size that a sheet declares is often wrong.
        rows = enumerate(sheet.iter_rows(max_row=SHEET_ROWS, max_col=MAX_COLUMNS), 1)
        for number, cells in islice(rows, MAX_TITLE_ROWS):
            names = [cell_text(cell) for cell in cells]
            start = start or ",".join(filter(None, names))
            if has_pair(names):
                tables[sheet.title] = number, names, rows
                break
    if not tables:
        raise no_header_error(start)
    if len(tables) > 1:
        message = _("Several sheets hold pairs (%(sheets)s). Hide all but one of them.")
        raise ValidationError(message % {"sheets": ", ".join(tables)})
    return tables.popitem()[1]


def read_excel(path: Path) -> Iterator[Cells]:
    with opened(path) as workbook:
        number, header, rows = find_table(workbook)
        columns = column_positions(header, number)
        names = {column: header[at] for column, at in columns.items()}
        for number, cells in rows:
            texts = {column: cell_text(cells[at]) for column, at in columns.items()}
            if not "".join(texts.values()).strip() or texts == names:
                continue
            for column in ("question", "answer"):
                if cells[columns[column]].data_type == "e":
                    cause = _("Excel took it for a formula. Type it again after an apostrophe.")
                    raise row_error(number, f"{column}: {texts[column]} {cause}")
            yield number, texts


def written(sheet: Any, value: object) -> object:
    if not isinstance(value, str):
        return value
    text = UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    if not text.startswith(tuple("=+-@#'＝＋－＠")):
        return text
    # Text now, and still text once somebody has edited the cell.
    cell: Any = WriteOnlyCell(sheet, text)
    cell.data_type, cell.quotePrefix = "s", True
    return cell


def add_sheet(workbook: Workbook) -> Any:
    sheet = workbook.create_sheet("pairs")
    sheet.freeze_panes = "A2"
    for letter, width in {"A": 45, "B": 60, "F": 18, "G": 32}.items():
        sheet.column_dimensions[letter].width = width
    sheet.append(list(COLUMNS))
    return sheet


def write_excel(rows: Iterable[ExportedRow]) -> Iterator[bytes]:
    """openpyxl keeps the rows on disk, and can give no byte before it has the last."""
    workbook = Workbook(write_only=True)
    sheet = add_sheet(workbook)
    for position, row in enumerate(rows):
        if position and position % (SHEET_ROWS - 1) == 0:
            sheet = add_sheet(workbook)
        sheet.append([written(sheet, value) for value in row.record.values()])
    with TemporaryFile() as file:
        workbook.save(file)
        file.seek(0)
        yield from iter(partial(file.read, 2**16), b"")

"""Rows from a file in any format that we read. Its content decides, as names are often wrong."""

import gzip
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice, repeat
from pathlib import Path
from typing import TextIO

import charset_normalizer
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from roleplay.exchange.cells import parse_row
from roleplay.exchange.csv_file import read_csv
from roleplay.exchange.jsonl_file import read_jsonl
from roleplay.exchange.links import parents_first
from roleplay.exchange.rows import Cells, Row, row_error
from roleplay.exchange.times import is_day_first, year_first

MAX_MEGABYTES = 200
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 500_000
MAX_LINE_LENGTH = 1_000_000
# What Excel saves in each language. A short file does not tell these apart by itself.
CODE_PAGES = {"ja": "cp932", "en": "cp1252", "zh": "gb18030"}
ZIP, GZIP, OLD_EXCEL = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"


def check_size(size: int, megabytes: int = MAX_MEGABYTES) -> None:
    if size > megabytes * 2**20:
        message = _("The file is larger than %(limit)d MB. Split it.")
        raise ValidationError(message % {"limit": megabytes})


def check_file_size(path: Path, megabytes: int) -> None:
    """A gzipped file counts as large as what it holds."""
    is_gzipped = signature(path).startswith(GZIP)
    check_size(path.stat().st_size, megabytes)
    if is_gzipped:
        with damage_refused(), gzip.open(path) as file:
            check_size(file.seek(megabytes * 2**20 + 1), megabytes)


def read_import(path: Path, language: str = "ja") -> list[Row]:
    """A whole file, checked, within the limits of an import."""
    check_file_size(path, MAX_MEGABYTES)
    rows = list(read_rows(path, MAX_ROWS, language))
    if not rows:
        raise ValidationError(_("The file holds no pairs."))
    parents_first(rows)
    return rows


def read_rows(
    path: Path,
    max_rows: int,
    language: str = "ja",
    *,
    leave_out: Callable[[ValidationError], object] | None = None,
) -> Iterator[Row]:
    """Streams a workbook, or CSV, TSV or JSON Lines, plain or gzipped.

    Raises ValidationError at the first bad row, or past `max_rows`. With `leave_out`, only the
    texts are read, and a row with an unusable one is reported to it instead.
    """

    @cache
    def day_first() -> bool | None:
        rows = islice(read_cells(path, language), max_rows)
        return is_day_first(cells.get("created_at", "") for _number, cells in rows)

    for count, (number, cells) in enumerate(read_cells(path, language), 1):
        if count > max_rows:
            message = _("The file has more than %(limit)s rows. Split it.")
            raise ValidationError(message % {"limit": f"{max_rows:,}"})
        if leave_out:
            cells = {name: cells[name] for name in ("question", "answer", "input") if name in cells}
        if "created_at" in cells:
            cells["created_at"] = year_first(cells["created_at"], day_first)
        try:
            yield parse_row(number, cells)
        except ValidationError as error:
            if not leave_out:
                raise
            leave_out(error)


def signature(path: Path) -> bytes:
    if not path.is_file():
        raise ValidationError(f"{path} is not a file.")
    with path.open("rb") as file:
        return file.read(4)


def read_cells(path: Path, language: str) -> Iterator[Cells]:
    start = signature(path)
    if start == OLD_EXCEL:
        raise ValidationError(
            _("This is an .xls or a locked workbook. Save it as .xlsx, without a password.")
        )
    if start == ZIP:
        # openpyxl would slow every start of the site.
        from roleplay.exchange.excel_file import read_excel

        yield from read_excel(path)
    else:
        with damage_refused(), open_text(path, language) as file:
            yield from read_text(lines_of(file))


@contextmanager
def damage_refused() -> Iterator[None]:
    try:
        yield
    except (UnicodeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        message = _("The file is damaged or not UTF-8 (%(error)s).")
        raise ValidationError(message % {"error": error}) from error


def open_text(path: Path, language: str) -> TextIO:
    if signature(path).startswith(GZIP):
        return gzip.open(path, "rt", encoding="utf-8", newline="")
    # Detection reads the whole file into memory, which a large corpus cannot afford.
    if path.stat().st_size > MAX_BYTES:
        return path.open(encoding="utf-8", newline="")
    # One at a time: given a choice, it takes short UTF-8 with rare characters for a code page.
    for encoding in ("utf_8", "utf_16", CODE_PAGES[language]):
        # At the default threshold, kaomoji count as garbled text.
        if charset_normalizer.from_path(path, cp_isolation=[encoding], threshold=1):
            return path.open(encoding=encoding, newline="")
    message = _("The file is not UTF-8, UTF-16 or %(code_page)s text. Save it as CSV in UTF-8.")
    raise ValidationError(message % {"code_page": CODE_PAGES[language].upper()})


def lines_of(file: TextIO) -> Iterator[str]:
    number = 1
    while line := file.readline(MAX_LINE_LENGTH + 1):
        if len(line) > MAX_LINE_LENGTH:
            cause = _("it is longer than %(limit)s characters.")
            raise row_error(number, cause % {"limit": f"{MAX_LINE_LENGTH:,}"})
        yield line.removeprefix("\ufeff") if number == 1 else line
        number += 1


def read_text(lines: Iterator[str]) -> Iterator[Cells]:
    for blanks, line in enumerate(lines):
        if line.strip():
            if re.match(r"\s*\[\s*(\{|$)", line):
                raise ValidationError(
                    _("The file is one JSON array. Write an object on each line.")
                )
            read = read_jsonl if line.lstrip().startswith("{") else read_csv
            return read(chain(repeat("\n", blanks), [line], lines))
    return iter(())

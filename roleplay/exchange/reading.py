"""Rows from a file in any format that we read."""

import gzip
import re
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TextIO

import charset_normalizer
from django.core.exceptions import ValidationError

from roleplay.exchange.cells import parse_row
from roleplay.exchange.csv_file import read_csv
from roleplay.exchange.jsonl_file import read_jsonl
from roleplay.exchange.links import parents_first
from roleplay.exchange.rows import Row, row_error

MAX_MEGABYTES = 200
MAX_ROWS = 500_000
MAX_LINE_LENGTH = 1_000_000
# What Excel saves in each language. A short file does not tell these apart by itself.
CODE_PAGES = {"ja": "cp932", "en": "cp1252", "zh": "gb18030"}


def read_import(path: Path, language: str = "ja") -> list[Row]:
    """A whole file, checked, within the limits of an import."""
    if path.is_file() and path.stat().st_size > MAX_MEGABYTES * 2**20:
        raise ValidationError(f"The file is larger than {MAX_MEGABYTES} MB. Split it.")
    rows = list(read_rows(path, MAX_ROWS, language))
    if not rows:
        raise ValidationError("The file holds no pairs.")
    parents_first(rows)
    return rows


def read_rows(
    path: Path, max_rows: int, language: str = "ja", *, skip_invalid: bool = False
) -> Iterator[Row]:
    """Streams CSV, TSV or JSON Lines, plain or gzipped.

    Raises ValidationError at the first bad row, or past `max_rows`. With `skip_invalid`, rows with
    an unusable cell, such as an empty or over-long text, are left out instead.
    """
    with open_text(path, language) as file:
        for count, (number, cells) in enumerate(read_cells(lines_of(file)), 1):
            if count > max_rows:
                raise ValidationError(f"The file has more than {max_rows:,} rows. Split it.")
            try:
                yield parse_row(number, cells)
            except ValidationError:
                if not skip_invalid:
                    raise


def open_text(path: Path, language: str) -> TextIO:
    if not path.is_file():
        raise ValidationError(f"{path} is not a file.")
    if path.suffix.lower() == ".gz":
        return gzip.open(path, "rt", encoding="utf-8", newline="")
    # Detection reads the whole file into memory, which a large corpus cannot afford.
    if path.stat().st_size > MAX_MEGABYTES * 2**20:
        return path.open(encoding="utf-8", newline="")
    encodings = ["utf_8", "utf_16", CODE_PAGES[language]]
    # At the default threshold, kaomoji count as garbled text.
    match = charset_normalizer.from_path(path, cp_isolation=encodings, threshold=1).best()
    if match is None:
        raise ValidationError(
            f"The file is not UTF-8, UTF-16 or {CODE_PAGES[language].upper()} text. "
            "Save it as CSV in UTF-8."
        )
    return path.open(encoding=match.encoding, newline="")


def lines_of(file: TextIO) -> Iterator[str]:
    number = 1
    try:
        while line := file.readline(MAX_LINE_LENGTH + 1):
            if len(line) > MAX_LINE_LENGTH:
                raise row_error(number, f"it is longer than {MAX_LINE_LENGTH:,} characters.")
            yield line.removeprefix("\ufeff") if number == 1 else line
            number += 1
    except (UnicodeError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise ValidationError(f"The file is damaged or not UTF-8 ({error}).") from error


def read_cells(lines: Iterator[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """The content decides the format, since a file's name is often wrong."""
    for blanks, line in enumerate(lines):
        if line.strip():
            is_json = re.match(r"\s*(\{|\[\s*(\{|$))", line)
            return (read_jsonl if is_json else read_csv)(chain(["\n"] * blanks, [line], lines))
    return iter(())

"""Refusing a small workbook that would fill the memory, before any of it is parsed."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MEGABYTE = 2**20
MAX_PARTS = 10_000
MAX_UNPACKED_MEGABYTES = 500
# Real workbooks reach about 30.
MAX_COMPRESSION = 100
# openpyxl lets go of each row and each shared string once it is read, and holds all else.
MAX_HELD_MEGABYTES = 10
MAX_HELD_TAGS = 500_000
MAX_RECORDS = 3_000_000
RECORD = re.compile(rb"<(?:\w{1,20}:)?(?:row|si)[\s/>]")
STREAMED = re.compile(r"worksheets/[^/]+$|sharedStrings\.xml$")
UNREAD = re.compile(r"calcChain\.xml$|/media/(?![^/]+\.xml$)")
PART_MARK = b"PK\x01\x02"


def megabytes_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, MEGABYTE), b"")


def has_too_many_parts(path: Path) -> bool:
    """By their marks, since `zipfile` lists them all in memory as it opens the file."""
    with path.open("rb") as file:
        return sum(chunk.count(PART_MARK) for chunk in megabytes_of(file)) > MAX_PARTS


def unpacks_too_large(archive: ZipFile, size: int) -> bool:
    """By the sizes that the archive declares, past which `zipfile` never reads."""
    parts, most_held = archive.infolist(), MAX_HELD_MEGABYTES * MEGABYTE
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        # Excel writes no others, and `zipfile` unpacks them in one piece of any size.
        return True
    plausible = min(max(MAX_COMPRESSION * size, most_held), MAX_UNPACKED_MEGABYTES * MEGABYTE)
    held = (p for p in parts if not (STREAMED.search(p.filename) or UNREAD.search(p.filename)))
    return sum(p.file_size for p in parts) > plausible or any(p.file_size > most_held for p in held)


def holds_too_much(archive: ZipFile) -> bool:
    """Finds an endless row, cell or nesting by the megabytes in which no row or string begins."""
    records = held_megabytes = held_tags = 0
    for part in archive.infolist():
        if part.file_size > MEGABYTE and (
            STREAMED.search(part.filename) or "styles" in part.filename
        ):
            with archive.open(part) as file:
                for chunk in megabytes_of(file):
                    records += (begun := len(RECORD.findall(chunk)))
                    if not begun:
                        held_megabytes, held_tags = (
                            held_megabytes + 1,
                            held_tags + chunk.count(b"<"),
                        )
    return records > MAX_RECORDS or held_megabytes > MAX_HELD_MEGABYTES or held_tags > MAX_HELD_TAGS


def refuse_bomb(path: Path) -> None:
    if not has_too_many_parts(path):
        with ZipFile(path) as archive:
            if not (unpacks_too_large(archive, path.stat().st_size) or holds_too_much(archive)):
                return
    raise ValidationError(_("The workbook unpacks to too large a size. Save it as CSV."))

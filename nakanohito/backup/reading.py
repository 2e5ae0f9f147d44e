"""Opening an archive that may be cut short, damaged, something else, or made to do harm."""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedReader
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile, is_zipfile

from django.conf import settings
from django.core.exceptions import ValidationError

from chatbots.engine.archive import check_entries, stays_inside
from chatbots.engine.errors import EngineError
from nakanohito.backup import schema
from nakanohito.backup.layout import (
    CONTENTS_ENTRY,
    FORMAT,
    BackupError,
    Contents,
    StoredFile,
    Table,
    table_entry,
)

ZIP_MARK = b"PK\x03\x04"
# Of what is parsed in one piece: a row, or the list of contents.
MAX_PIECE_BYTES = 16 * 2**20
# The site makes paths of these, and deletes what it finds there.
PATH_COLUMNS = {
    "chatbots_storedfolder": ("name", "files"),
    "chatbots_starter": ("asset",),
    "chatbots_version": ("bundle",),
}


@contextmanager
def damage_named() -> Iterator[None]:
    try:
        yield
    except EngineError as error:
        raise BackupError(str(error)) from error
    except (BadZipFile, EOFError, zlib.error, RuntimeError) as error:
        raise BackupError(f"It is damaged: {str(error)[:200]}.") from error
    # JSON of any other shape than ours raises these as it is used.
    except (
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        OverflowError,
        ValidationError,
    ) as error:
        raise BackupError(f"It is damaged: {repr(error)[:200]}.") from error


@contextmanager
def opened(path: Path) -> Iterator[ZipFile]:
    if not path.is_file():
        raise BackupError("There is no such file.")
    if not is_zipfile(path):
        with path.open("rb") as file:
            start = file.read(len(ZIP_MARK))
        if ZIP_MARK.startswith(start):
            raise BackupError("It is cut short. Copy it again.")
        raise BackupError(
            "It is not a backup, which is a ZIP file. If it is compressed, unpack it."
        )
    with damage_named(), ZipFile(path) as archive:
        if any(entry.header_offset < 0 for entry in archive.infolist()):
            raise BackupError("It is damaged: a part of it is missing.")
        check_entries(archive, path.stat().st_size)
        yield archive


def read_piece(archive: ZipFile, entry: str) -> bytes:
    if archive.getinfo(entry).file_size > MAX_PIECE_BYTES:
        raise BackupError(f"It is unsafe: {entry} is longer than {MAX_PIECE_BYTES:,} bytes.")
    with archive.open(entry) as file:
        return file.read(MAX_PIECE_BYTES)


def check_path(name: str) -> None:
    if not stays_inside(name) or not Path(name).parts:
        raise BackupError(f"It is unsafe: {name[:200]!r} points outside its folder.")


def read_contents(archive: ZipFile) -> Contents:
    """Once the archive is found to be ours, of a version that we know, and whole."""
    entries = set(archive.namelist())
    if CONTENTS_ENTRY not in entries:
        raise BackupError(f"It is not a backup: it has no {CONTENTS_ENTRY}.")
    contents: Contents = json.loads(read_piece(archive, CONTENTS_ENTRY))
    newer = "A newer version of Nakanohito made it ({}). Upgrade, then restore."
    if contents["format"] > FORMAT:
        raise BackupError(newer.format(f"format {contents['format']}"))
    contents["migrations"] = [(app, name) for app, name in contents["migrations"]]
    if unknown := set(contents["migrations"]) - schema.known_migrations():
        raise BackupError(newer.format(f"migration {'.'.join(min(unknown))}"))
    contents["files"] = [StoredFile(*file) for file in contents["files"]]
    for file in contents["files"]:
        check_path(file.name)
        if file.storage not in settings.STORAGES.keys() - {"staticfiles"}:
            raise BackupError(
                f"It is unsafe: {file.entry!r} belongs in none of the site's folders."
            )
    listed = {*map(table_entry, contents["tables"]), *(file.entry for file in contents["files"])}
    if missing := listed - entries:
        raise BackupError(f"It is damaged: {min(missing)} is missing.")
    if changed := archive.testzip():
        raise BackupError(f"It is damaged: {changed} does not match its checksum.")
    return contents


def read_rows(archive: ZipFile, name: str, table: Table) -> Iterator[list[Any]]:
    entry, columns, count = table_entry(name), table["columns"], 0
    paths = [at for at, column in enumerate(columns) if column in PATH_COLUMNS.get(name, ())]
    with BufferedReader(archive.open(entry)) as file:  # type: ignore[type-var]
        for count, line in enumerate(iter(partial(file.readline, MAX_PIECE_BYTES), b""), 1):
            row = json.loads(line.decode()) if line.endswith(b"\n") else None
            if not isinstance(row, list) or len(row) != len(columns):
                raise BackupError(f"It is damaged: line {count} of {entry} is not a row.")
            for at in paths:
                for path in [row[at]] if isinstance(row[at], str) else row[at] or ():
                    check_path(path)
            yield row
    if count != table["rows"]:
        raise BackupError(f"It is damaged: {entry} has {count} rows, not {table['rows']}.")

"""Bringing an archive back into an empty site: all of it, or nothing."""

import os
import zlib
from collections.abc import Callable
from contextlib import ExitStack
from functools import reduce
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings
from django.core.files import File
from django.core.files.storage import storages
from django.db import DataError, IntegrityError, connection, transaction

from nakanohito.backup import schema
from nakanohito.backup.layout import (
    CHUNK_BYTES,
    KEY_ENTRY,
    BackupError,
    Contents,
    StoredFile,
    written_whole,
)
from nakanohito.backup.reading import opened, read_contents, read_piece, read_rows
from nakanohito.backup.tables import fields_by_column, load_table, models_by_table


def refuse_unless_empty() -> None:
    if not schema.is_empty():
        raise BackupError(
            "This site is not empty. Restore into a new NAKANOHITO_DATA or DATABASE_URL, "
            "before `serve` loads the demo."
        )


def restore_tables(archive: ZipFile, contents: Contents) -> None:
    models = models_by_table(schema.empty_tables_at(set(contents["migrations"])))
    expected = {name: sorted(fields_by_column(model)) for name, model in models.items()}
    if expected != {name: sorted(table["columns"]) for name, table in contents["tables"].items()}:
        raise BackupError("It is damaged: its tables are not those of its migrations.")
    try:
        for name, table in contents["tables"].items():
            load_table(models[name], table, read_rows(archive, name, table))
        connection.check_constraints()
    except (IntegrityError, DataError) as error:
        raise BackupError(f"The database refuses its rows: {error}") from error


def is_stored(archive: ZipFile, file: StoredFile) -> bool:
    with storages[file.storage].open(file.name) as stored:
        checksum = reduce(lambda crc, chunk: zlib.crc32(chunk, crc), stored.chunks(CHUNK_BYTES), 0)
    return checksum == archive.getinfo(file.entry).CRC


def restore_file(archive: ZipFile, file: StoredFile, undo: ExitStack) -> None:
    """A site that only moves to another database has its files already, and must keep them."""
    storage = storages[file.storage]
    if not storage.exists(file.name):
        undo.callback(storage.delete, file.name)
    elif is_stored(archive, file):
        return
    with archive.open(file.entry) as entry:
        content = File(entry)
        content.size = archive.getinfo(file.entry).file_size
        storage.save(file.name, content)


def restore_key(key: str, progress: Callable[[str], None]) -> None:
    """Sessions and password reset links are signed with it."""
    if not os.environ.get("SECRET_KEY"):
        with written_whole(settings.DATA_DIR / "secret_key") as file:
            file.write(key.encode())
    elif key != settings.SECRET_KEY:
        progress(
            "SECRET_KEY is not the backup's, so everyone must sign in again. "
            f"To spare them that, set it to the text of the archive's {KEY_ENTRY}."
        )


def restore_backup(path: Path, progress: Callable[[str], None]) -> Contents:
    """Leaves the database at the archive's migrations."""
    refuse_unless_empty()
    with opened(path) as archive, ExitStack() as undo:
        progress("Checking the archive")
        contents, key = read_contents(archive), read_piece(archive, KEY_ENTRY).decode()
        # SQLite can change tables inside a transaction only with its checks turned off first.
        with connection.constraint_checks_disabled(), transaction.atomic():
            schema.lock_tables()
            refuse_unless_empty()
            progress("Restoring the tables")
            restore_tables(archive, contents)
            progress(f"Restoring {len(contents['files']):,} files")
            for file in contents["files"]:
                restore_file(archive, file, undo)
            restore_key(key, progress)
            # The rows must not outlast a power cut that their files would not.
            os.sync()
        undo.pop_all()
    return contents

"""Writing an archive while the site runs."""

import json
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from django.apps import apps
from django.conf import settings
from django.core.files.storage import storages
from django.utils import timezone

from chatbots.models import StoredFolder
from nakanohito.backup import schema
from nakanohito.backup.layout import (
    CHUNK_BYTES,
    CONTENTS_ENTRY,
    FORMAT,
    KEY_ENTRY,
    BackupError,
    Contents,
    StoredFile,
    Table,
    table_entry,
    written_whole,
)
from nakanohito.backup.tables import dump_table, models_by_table, snapshot
from roleplay.models import Character, Upload


def named_files() -> Iterator[StoredFile]:
    names = list(Upload.objects.values_list("file", flat=True))
    for portrait, by_emotion in Character.objects.values_list("portrait", "emotion_portraits"):
        names += [portrait, *by_emotion.values()]
    yield from (StoredFile("default", name) for name in names if name)
    for kind, folder, files in StoredFolder.objects.values_list("kind", "name", "files"):
        yield from (StoredFile(kind, f"{folder}/{path}") for path in files or ())


def copy_file(archive: ZipFile, file: StoredFile) -> bool:
    """False if it has gone."""
    try:
        source = storages[file.storage].open(file.name)
    except FileNotFoundError:
        return False
    with source, archive.open(file.entry, "w", force_zip64=True) as entry:
        shutil.copyfileobj(source, entry, CHUNK_BYTES)
    return True


def dump_tables(archive: ZipFile) -> dict[str, Table]:
    tables = {}
    for name, model in models_by_table(apps).items():
        with archive.open(table_entry(name), "w", force_zip64=True) as entry:
            tables[name] = dump_table(model, entry)
    return tables


def fill(archive: ZipFile, progress: Callable[[str], None]) -> Contents:
    """Files first, until a snapshot names no new one, and then that snapshot's rows.

    A file never changes, and is deleted only after its row. So whatever is pruned or replaced
    meanwhile, the last snapshot's files were all there when they were copied.
    """
    was_found: dict[StoredFile, bool] = {}
    while True:
        with snapshot():
            named = set(named_files())
            if not (new := sorted(named - was_found.keys())):
                progress("Writing the tables")
                created_at, tables = (
                    timezone.now().isoformat(timespec="seconds"),
                    dump_tables(archive),
                )
                break
        progress(f"Writing {len(new):,} files")
        was_found |= {file: copy_file(archive, file) for file in new}
    for file in sorted(file for file in named if not was_found[file]):
        progress(f"Warning: the site has lost {file.name}, so the backup lacks it too.")
    return Contents(
        format=FORMAT,
        created_at=created_at,
        migrations=sorted(schema.applied_migrations()),
        tables=tables,
        files=sorted(file for file in named if was_found[file]),
    )


def is_backup(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return CONTENTS_ENTRY in archive.namelist()


def check_destination(path: Path) -> None:
    if not path.parent.is_dir():
        raise BackupError(f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise BackupError(f"{path} is not a file. Name the archive, such as site.zip.")
    if path.exists() and path.stat().st_size:
        if not is_backup(path):
            raise BackupError(f"{path} exists and is not a backup. Name another file.")
        if schema.is_empty():
            raise BackupError(
                f"This site is empty, so {path} is kept. Check NAKANOHITO_DATA and DATABASE_URL."
            )


def write_backup(path: Path, progress: Callable[[str], None]) -> Contents:
    check_destination(path)
    if schema.applied_migrations() - schema.known_migrations():
        raise BackupError("A newer version has used this database. Back it up with that version.")
    # Uncompressed: weights hardly shrink, and no backup of ours can then look like a bomb.
    with written_whole(path) as file, ZipFile(file, "w") as archive:
        contents = fill(archive, progress)
        archive.writestr(KEY_ENTRY, settings.SECRET_KEY)
        archive.writestr(CONTENTS_ENTRY, json.dumps(contents))
    return contents

"""What an archive holds, and under which names. Every later version must read this format."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO, NamedTuple, TypedDict

FORMAT = 1
CONTENTS_ENTRY = "backup.json"
KEY_ENTRY = "secret_key"
CHUNK_BYTES = 2**20


class BackupError(Exception):
    """Ends the command with this message."""


class StoredFile(NamedTuple):
    # A key of settings.STORAGES.
    storage: str
    name: str

    @property
    def entry(self) -> str:
        return f"files/{self.storage}/{self.name}"


class Table(TypedDict):
    columns: list[str]
    rows: int
    # The highest key ever given out, which a row that has since been deleted may have had.
    last_key: int | None


class Contents(TypedDict):
    format: int
    created_at: str
    # Each app's name and migration's name.
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    files: list[StoredFile]


def summary(contents: Contents) -> str:
    rows = sum(table["rows"] for table in contents["tables"].values())
    return f"{rows:,} rows and {len(contents['files']):,} files"


def table_entry(table: str) -> str:
    return f"tables/{table}.jsonl"


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner alone, which takes the place of `path` once it is all on the disk."""
    with NamedTemporaryFile(
        dir=path.parent, prefix=f".{path.name}.", suffix=".partial", delete=False
    ) as draft:
        try:
            yield draft
            draft.flush()
            os.fsync(draft.fileno())
            Path(draft.name).replace(path)
        finally:
            Path(draft.name).unlink(missing_ok=True)

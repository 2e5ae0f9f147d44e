"""Bundles and shared assets in Django's storage, and this host's copies, which can be mapped.

With no bucket the storage is the very folder that holds the copies, so nothing is ever copied.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import xxhash
from django.conf import settings
from django.core.files import File
from django.core.files.storage import Storage, storages
from django.db import DatabaseError
from django.db.models import QuerySet
from django.utils import timezone
from filelock import FileLock

from chatbots.engine.assets import Assets, build_whole, partial_of
from chatbots.engine.errors import EngineError
from chatbots.models import ASSETS, BUNDLES, StoredFolder, Version
from roleplay.locks import site_lock
from roleplay.models import Job


class UnreachableError(EngineError):
    """Nothing is known to be wrong with the folder, so a later try may succeed."""


class DamagedError(EngineError):
    """Storage answers, but a file is missing or has changed."""


def copies_of(kind: str) -> Path:
    return Path(settings.BUNDLES_DIR if kind == BUNDLES else settings.SHARED_ASSETS_DIR)


@lru_cache(maxsize=16384)
def read_checksum(path: Path, *identity: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()


def checksum(path: Path) -> str | None:
    """A process reads a file once, and again only if it has been written to."""
    try:
        found = path.stat()
        return read_checksum(path, found.st_ino, found.st_size, found.st_ctime_ns)
    except FileNotFoundError:
        return None


def walk(storage: Storage, folder: str) -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, files = storage.listdir(folder)
        yield from (f"{folder}/{name}" for name in files)
        for name in folders:
            yield from walk(storage, f"{folder}/{name}")


@dataclass(frozen=True)
class Folder:
    kind: str
    name: str

    @property
    def copy(self) -> Path:
        return copies_of(self.kind) / self.name

    @property
    def storage(self) -> Storage:
        return storages[self.kind]

    @property
    def row(self) -> QuerySet[StoredFolder]:
        return StoredFolder.objects.filter(kind=self.kind, name=self.name)

    def stored_checksums(self) -> dict[str, str] | None:
        return self.row.values_list("files", flat=True).first()

    def reserve(self) -> None:
        """Keeps it from being pruned for a while, and has it cleared up if it is abandoned."""
        StoredFolder.objects.update_or_create(
            kind=self.kind, name=self.name, defaults={"used_at": timezone.now()}
        )

    def store(self) -> None:
        self.reserve()
        # Without hidden files, which are the locks of an open index.
        files = (file for file in self.copy.rglob("[!.]*") if file.is_file())
        checksums = {file.relative_to(self.copy).as_posix(): checksum(file) for file in files}
        for path in checksums:
            with (self.copy / path).open("rb") as file:
                self.storage.save(f"{self.name}/{path}", File(file))
        self.row.update(files=checksums)

    def fetch(self) -> Path:
        """This host's copy, fetched if it is missing or damaged. Raises EngineError."""
        checksums = self.stored_checksums()
        try:
            if checksums and self.unsound(checksums):
                with FileLock(self.copy.parent / ".fetch.lock"):
                    if unsound := self.unsound(checksums):
                        # Those first: if storage has them no better, the rest is not copied.
                        self.download(unsound | checksums)
        except OSError as error:
            raise UnreachableError(f"{self.name} could not be fetched: {error}") from error
        return self.copy

    def unsound(self, checksums: dict[str, str]) -> dict[str, str]:
        return {path: due for path, due in checksums.items() if checksum(self.copy / path) != due}

    def is_whole_in_storage(self, paths: Iterable[str]) -> bool:
        """Going by the sizes in this host's copy, which is sound."""
        sizes = {f"{self.name}/{path}": (self.copy / path).stat().st_size for path in paths}
        return all(
            self.storage.exists(name) and self.storage.size(name) == size
            for name, size in sizes.items()
        )

    def download(self, checksums: dict[str, str]) -> None:
        def fill(folder: Path) -> None:
            for path, due in checksums.items():
                name, file = f"{self.name}/{path}", folder / path
                if self.storage.exists(name):
                    file.parent.mkdir(parents=True, exist_ok=True)
                    with self.storage.open(name) as stored, file.open("wb") as copy:
                        shutil.copyfileobj(stored, copy)
                if checksum(file) != due:
                    raise DamagedError(f"{self.name} is damaged: {path}.")
            shutil.rmtree(self.copy, ignore_errors=True)

        build_whole(self.copy, fill)

    def empty(self) -> None:
        self.row.update(files=None)
        for folder in (self.copy, partial_of(self.copy)):
            shutil.rmtree(folder, ignore_errors=True)
        for name in walk(self.storage, self.name):
            self.storage.delete(name)

    def delete(self) -> None:
        """Other hosts drop their copies when they see that the row has gone."""
        self.empty()
        self.row.delete()


class SiteAssets(Assets):
    """One host builds an asset and the others fetch it, so that all have the same bytes."""

    def keep(self, name: str, build: Callable[[Path], object]) -> str:
        asset = Folder(ASSETS, name)
        with site_lock(name):
            asset.reserve()
            try:
                asset.fetch()
            except DamagedError:
                asset.empty()
            if (stored := asset.stored_checksums()) and asset.is_whole_in_storage(stored):
                return name
            super().keep(name, build)
            asset.store()
        return name

    def paths(self, names: Mapping[str, str]) -> dict[str, Path]:
        for name in names.values():
            Folder(ASSETS, name).fetch()
        return super().paths(names)


def bundle_name(job: Job) -> str:
    """After the claim, so that every host can tell the work in progress from what was left."""
    assert job.claim
    return f"{job.character_id}/{job.kind}/{job.claim.hex}"


def fetch_bundle(version: Version) -> Path:
    """And its assets. Whoever finds damage notes it, for other processes and for the Bot tab."""
    if version.damage:
        raise DamagedError(version.damage)
    try:
        for name in version.assets:
            Folder(ASSETS, name).fetch()
        return Folder(BUNDLES, version.bundle).fetch()
    except DamagedError as error:
        version.damage = str(error)
        with suppress(DatabaseError):
            Version.objects.filter(pk=version.pk).update(damage=version.damage)
        raise

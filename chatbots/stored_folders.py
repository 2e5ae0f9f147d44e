"""Bundles and shared assets in Django's storage, and this host's copies, which can be mapped.

With no bucket the storage is the very folder that holds the copies, so nothing is ever copied.
"""

import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.core.files.storage import Storage, storages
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


def copies_of(kind: str) -> Path:
    return Path(settings.BUNDLES_DIR if kind == BUNDLES else settings.SHARED_ASSETS_DIR)


def sizes_in(folder: Path) -> dict[str, int]:
    """Without hidden files, which are the locks of an open index."""
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}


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

    def stored_sizes(self) -> dict[str, int] | None:
        return self.row.values_list("files", flat=True).first()

    def reserve(self) -> None:
        """Keeps it from being pruned for a while, and has it cleared up if it is abandoned."""
        StoredFolder.objects.update_or_create(
            kind=self.kind, name=self.name, defaults={"used_at": timezone.now()}
        )

    def store(self) -> None:
        self.reserve()
        sizes = sizes_in(self.copy)
        for path in sizes:
            with (self.copy / path).open("rb") as file:
                self.storage.save(f"{self.name}/{path}", File(file))
        self.row.update(files=sizes)

    def fetch(self) -> Path:
        """This host's copy, fetched if it is missing or damaged. Raises EngineError."""
        sizes = self.stored_sizes()
        try:
            if sizes and not self.is_here(sizes):
                with FileLock(self.copy.parent / ".fetch.lock"):
                    if not self.is_here(sizes):
                        self.download(sizes)
        except OSError as error:
            raise UnreachableError(f"{self.name} could not be fetched: {error}") from error
        return self.copy

    def is_here(self, sizes: dict[str, int]) -> bool:
        return sizes.items() <= sizes_in(self.copy).items()

    def damaged_files(self, sizes: dict[str, int]) -> list[str]:
        """In storage, whatever this host's copy is like."""
        names = {path: f"{self.name}/{path}" for path in sizes}
        return [
            path
            for path, name in names.items()
            if not self.storage.exists(name) or self.storage.size(name) != sizes[path]
        ]

    def download(self, sizes: dict[str, int]) -> None:
        if damaged := self.damaged_files(sizes):
            raise EngineError(f"{self.name} is damaged: {', '.join(damaged)}.")

        def fill(folder: Path) -> None:
            for path in sizes:
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                with (
                    self.storage.open(f"{self.name}/{path}") as stored,
                    (folder / path).open("wb") as copy,
                ):
                    shutil.copyfileobj(stored, copy)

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
            sizes = asset.stored_sizes()
            if sizes and not asset.damaged_files(sizes):
                asset.fetch()
                return name
            if sizes and not asset.is_here(sizes):
                asset.empty()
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
    return Folder(BUNDLES, version.bundle).fetch()

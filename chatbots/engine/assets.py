"""Large files that bundles share. An asset never changes: new content gets a new name."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from chatbots.engine.errors import EngineError


def fingerprint(files: Iterable[Path], label: str = "") -> str:
    digest = hashlib.sha256(label.encode())
    for file in sorted(files):
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]


def partial_of(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.partial")


def flush(*paths: Path) -> None:
    """Files' contents and folders' lists of names, onto the disk itself."""
    for path in paths:
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def build_whole(folder: Path, build: Callable[[Path], object]) -> None:
    """Have `build` fill a new folder that is complete or absent, even after a power cut."""
    partial = partial_of(folder)
    shutil.rmtree(partial, ignore_errors=True)
    partial.mkdir(parents=True)
    try:
        build(partial)
        flush(*partial.rglob("*"), partial)
        partial.rename(folder)
        flush(folder.parent)
    finally:
        shutil.rmtree(partial, ignore_errors=True)


@dataclass(frozen=True)
class Assets:
    folder: Path

    def keep(self, name: str, build: Callable[[Path], object]) -> str:
        """Build the asset unless it is there already, and return its name."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / f".{name}.lock"):
            if not (self.folder / name).exists():
                build_whole(self.folder / name, build)
        return name

    def paths(self, names: Mapping[str, str]) -> dict[str, Path]:
        """Role -> name becomes role -> folder."""
        paths = {role: self.folder / name for role, name in names.items()}
        if missing := [path.name for path in paths.values() if not path.is_dir()]:
            raise EngineError(f"The bot needs files that are gone: {', '.join(missing)}.")
        return paths

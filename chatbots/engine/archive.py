"""A bot as one zip file: its bundles, the shared assets that they name, and a list of contents."""

import json
import shutil
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from zipstream import ZipStream

from chatbots.engine.assets import Assets
from chatbots.engine.bundle import manifest_fields
from chatbots.engine.errors import EngineError

FORMAT = 1
CONTENTS_FILE = "bot.json"
RANKER_FOLDER, GENERATOR_FOLDER, ASSETS_FOLDER = "ranker", "generator", "assets"
# Ours are not compressed at all, and compressing one again saves about half.
MOST_EXPANSION = 20


def pack(bundles: Mapping[str, Path], assets: Assets, about: Mapping[str, Any]) -> ZipStream:
    """`bundles` go by their folder in the archive. Files are read only as the stream is."""
    folders = dict(bundles)
    for bundle in bundles.values():
        for asset in assets.paths(manifest_fields(bundle)["assets"]).values():
            folders[f"{ASSETS_FOLDER}/{asset.name}"] = asset
    files = {
        f"{name}/{file.relative_to(folder).as_posix()}": file
        for name, folder in folders.items()
        for file in sorted(folder.rglob("[!.]*"))
        if file.is_file()
    }
    sizes = {name: file.stat().st_size for name, file in files.items()}
    contents = {**about, "format": FORMAT, "files": sizes}
    stream = ZipStream(sized=True)
    stream.add(json.dumps(contents, ensure_ascii=False, indent=1), CONTENTS_FILE)
    for name, file in files.items():
        stream.add_path(file, name)
    return stream


def stays_inside(name: str) -> bool:
    """Windows paths take both kinds of slash, so this holds on every system."""
    path = PureWindowsPath(name)
    return not path.anchor and ".." not in path.parts


def check_entries(archive: zipfile.ZipFile, packed_size: int) -> int:
    """Gives the unpacked size, from the list of entries alone."""
    for entry in archive.infolist():
        if not stays_inside(entry.filename) or stat.S_ISLNK(entry.external_attr >> 16):
            raise EngineError(f"It is unsafe: {entry.filename!r} points outside the archive.")
        # `zipfile` unpacks the other methods in one piece, whatever size an entry declares.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise EngineError(
                f"It is unsafe: {entry.filename!r} is compressed, and not by Deflate."
            )
    size = sum(entry.file_size for entry in archive.infolist())
    if size > MOST_EXPANSION * packed_size:
        raise EngineError(f"It is unsafe: it would unpack to {size:,} bytes.")
    return size


def unpack(file: Path, folder: Path) -> None:
    """Checks every name and size before it writes, and each file's CRC as it does."""
    with zipfile.ZipFile(file) as archive:
        size = check_entries(archive, file.stat().st_size)
        if size > shutil.disk_usage(folder).free:
            raise EngineError(f"Unpacking it takes {size:,} bytes, and {folder.parent} has fewer.")
        archive.extractall(folder)


def read_contents(folder: Path) -> dict[str, Any]:
    """Of an unpacked archive, once every file is found whole and every name leads inside it."""
    if not (folder / CONTENTS_FILE).is_file():
        raise EngineError(f"It is not a downloaded bot: it has no {CONTENTS_FILE}.")
    contents: dict[str, Any] = json.loads((folder / CONTENTS_FILE).read_bytes())
    if contents["format"] != FORMAT:
        raise EngineError(f"It has format {contents['format']}, and this program reads {FORMAT}.")
    names = list(contents["files"])
    for bundle in (folder / RANKER_FOLDER, folder / GENERATOR_FOLDER):
        if bundle.is_dir():
            manifest = manifest_fields(bundle)
            names += [*manifest["assets"].values(), *manifest.get("networks", ())]
    for name in names:
        if not stays_inside(name):
            raise EngineError(f"It is unsafe: {name!r} points outside the archive.")
    for name, size in contents["files"].items():
        if not (folder / name).is_file() or (folder / name).stat().st_size != size:
            raise EngineError(f"It is damaged: {name} is missing or has changed.")
    return contents

"""A release as a ZIP archive of a Hugging Face dataset folder, the same bytes each time."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from roleplay.exchange.outlet import Outlet
from roleplay.exchange.rows import ExportedRow
from roleplay.exchange.writing import FORMATS
from roleplay.models import Release
from roleplay.text.split import Split

SPLITS: tuple[Split, ...] = ("train", "dev", "test")


class ReleaseChangedError(Exception):
    """A post was removed during the download, which breaks off rather than end as if whole."""


def checksum(chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for chunk in chunks:
        digest.update(chunk)
    return digest.hexdigest()


def checksum_list(checksums: Mapping[str, str]) -> bytes:
    """As `sha256sum` writes it."""
    return "".join(f"{checksums[s]}  {s}.jsonl\n" for s in SPLITS if s in checksums).encode()


def write_release(
    release: Release, rows_of: Callable[[Split], Iterable[ExportedRow]]
) -> Iterator[bytes]:
    def entry(name: str) -> ZipInfo:
        info = ZipInfo(f"{release}/{name}", release.created_at.timetuple()[:6])
        info.compress_type, info.external_attr = ZIP_DEFLATED, 0o644 << 16
        return info

    outlet = Outlet()
    with ZipFile(outlet, "w") as archive:
        archive.writestr(entry("README.md"), release.card)
        archive.writestr(entry("SHA256SUMS"), checksum_list(release.checksums))
        # `datasets` refuses an empty split, so it has no file.
        for split in filter(release.sizes.get, SPLITS):
            digest = hashlib.sha256()
            with archive.open(entry(f"{split}.jsonl"), "w", force_zip64=True) as file:
                for chunk in FORMATS["jsonl"].write(rows_of(split)):
                    digest.update(chunk)
                    file.write(chunk)
                    yield outlet.take()
            if digest.hexdigest() != release.checksums[split]:
                raise ReleaseChangedError(release)
    yield outlet.take()

"""A restore that fails names the cause, and leaves the site as it was."""

import errno
import gzip
import io
import json
import stat
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import pytest
from django.core.management import CommandError, call_command

from nakanohito.local_storage import LocalStorage

LIKES, FOLDERS = "tables/roleplay_like.jsonl", "tables/chatbots_storedfolder.jsonl"
WEIGHTS = "files/bundles/1/ranker/first/weights"


def zipped(entries, compression=ZIP_STORED):
    with ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, data in entries.items():
            if data is not None:
                archive.writestr(name, data)
    return content.getvalue()


def entries_of(whole):
    with ZipFile(io.BytesIO(whole)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def bad_archives(whole):
    good = entries_of(whole)
    contents = json.loads(good["backup.json"])

    def listing(more=(), **fields):
        return zipped(good | dict(more) | {"backup.json": json.dumps(contents | fields)})

    def like(**values):
        columns = contents["tables"]["roleplay_like"]["columns"]
        row = dict(zip(columns, json.loads(good[LIKES]), strict=True)) | values
        return zipped(good | {LIKES: json.dumps(list(row.values())) + "\n"})

    link = ZipInfo("files/default/link")
    link.external_attr = stat.S_IFLNK << 16
    return [
        (b"", "cut short"),
        (whole[:-1], "cut short|damaged"),
        (whole[: len(whole) // 2], "cut short"),
        (whole.replace(b"olive", b"oliva"), "does not match its checksum"),
        (whole[:2000] + whole[3000:], "damaged"),
        (whole.replace(b"\n", b"\r\n"), "damaged"),
        (gzip.compress(whole), "not a backup"),
        (b"question,answer\n", "not a backup"),
        (zipped({"bot.json": "{}"}), "not a backup: it has no backup.json"),
        (zipped(good | {WEIGHTS: None}), f"{WEIGHTS} is missing"),
        (zipped(good | {"backup.json": "[" * 100_000}), "damaged"),
        (zipped(good | {"backup.json": "[]"}), "damaged"),
        (zipped(good | {"backup.json": " " * 17 * 2**20}), "unsafe: backup.json is longer"),
        (listing(format=2), r"newer version .*format 2"),
        (listing(migrations=[["roleplay", "9999_later"]]), r"newer version .*9999_later"),
        (listing(migrations=[["contenttypes", "0001_initial"]]), "not those of its migrations"),
        (listing(tables={}), "not those of its migrations"),
        (zipped(good | {LIKES: b""}), "has 0 rows, not 1"),
        (zipped(good | {LIKES: b"[1]\n"}), f"line 1 of {LIKES} is not a row"),
        (zipped(good | {LIKES: b" " * 17 * 2**20 + good[LIKES]}), "is not a row"),
        (like(created_at="soon"), "damaged"),
        (like(user_id=987_654), "database refuses its rows"),
        (zipped(good | {"../escaped": "x"}), "unsafe"),
        (zipped(good | {link: "/"}), "unsafe"),
        (listing({"files/default//x": "x"}, files=[["default", "/x"]]), "unsafe"),
        (listing({"files/staticfiles/x": "x"}, files=[["staticfiles", "x"]]), "unsafe"),
        (zipped(good | {FOLDERS: good[FOLDERS].replace(b"1/ranker", b"../..")}), "unsafe"),
        (zipped(good | {WEIGHTS: bytes(20_000_000)}, ZIP_DEFLATED), "unsafe: it would unpack"),
        (zipped(good, ZIP_BZIP2), "unsafe"),
    ]


def test_a_bad_archive_is_named_and_changes_nothing(archive, everything, run, wipe):
    whole, site = archive.read_bytes(), everything()
    wipe()
    empty = everything()
    for content, cause in bad_archives(whole):
        archive.write_bytes(content)
        with pytest.raises(CommandError, match=f"was not restored.*({cause})"):
            run("restore", archive)
        assert everything() == empty, cause
    # Unpacked and zipped again by hand, it is still good.
    archive.write_bytes(zipped(entries_of(whole), ZIP_DEFLATED))
    run("restore", archive)
    assert everything() == site


def test_a_site_that_is_not_empty_is_refused(archive, everything, run):
    before = everything()
    with pytest.raises(CommandError, match="not empty"):
        run("restore", archive)
    assert everything() == before


def test_a_full_disk_takes_back_the_rows_and_only_the_new_files(
    archive, everything, run, settings, monkeypatch
):
    call_command("flush", interactive=False)
    for path in [*settings.MEDIA_ROOT.rglob("*.webp"), *settings.BUNDLES_DIR.rglob("weights")]:
        path.unlink()
    before, save = everything(), LocalStorage._save

    def save_all_but_portraits(storage, name, content):
        save(storage, name, content)
        if name.startswith("portraits/"):
            raise OSError(errno.ENOSPC, "No space left on device")
        return name

    monkeypatch.setattr(LocalStorage, "_save", save_all_but_portraits)
    with pytest.raises(CommandError, match=r"not restored.*No space left"):
        run("restore", archive)
    assert everything() == before

import errno
import json
import stat
from concurrent.futures import ThreadPoolExecutor
from zipfile import ZipFile

import pytest
from django.core.files.storage import storages
from django.core.management import CommandError
from django.db import connection

from chatbots.models import BUNDLES, StoredFolder
from chatbots.stored_folders import Folder
from nakanohito.backup import writing
from roleplay.actions.likes import set_like
from roleplay.actions.posts import post_answer
from roleplay.models import Answer, Like, Revision


def from_another_connection(action):
    def act():
        try:
            action()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        pool.submit(act).result()


def test_posts_go_through_between_any_two_tables_and_none_is_half_there(
    site, question, alice, bob, everything, run, wipe, monkeypatch, tmp_path
):
    before, dump_table, posted = everything(), writing.dump_table, []

    terms = question.character.terms.get().version

    def post():
        posted.append(post_answer(question, alice, f"その{len(posted)}", terms=terms)[0])
        set_like(posted[-1], bob, True)

    def dump_after_a_post(model, file):
        from_another_connection(post)
        return dump_table(model, file)

    monkeypatch.setattr(writing, "dump_table", dump_after_a_post)
    run("backup", tmp_path / "site.zip")
    assert len(posted) > 30
    for model in (Answer, Revision, Like):
        assert model.objects.count() == len(before[model._meta.label]) + len(posted)
    wipe()
    run("restore", tmp_path / "site.zip")
    assert everything() == before


def test_a_bundle_that_is_replaced_meanwhile_gives_way_to_the_new_one(
    site, add_bundle, everything, run, wipe, monkeypatch, tmp_path
):
    copy_file = writing.copy_file

    def retrain():
        add_bundle("1/ranker/second")
        Folder(BUNDLES, "1/ranker/first").delete()

    def copy_and_then_retrain(archive, file):
        was_found = copy_file(archive, file)
        if file.name == "1/ranker/first/empty":
            from_another_connection(retrain)
        return was_found

    monkeypatch.setattr(writing, "copy_file", copy_and_then_retrain)
    assert "Warning" not in run("backup", tmp_path / "site.zip")
    before = everything()
    wipe()
    run("restore", tmp_path / "site.zip")
    assert everything() == before
    assert [folder.name for folder in StoredFolder.objects.all()] == ["1/ranker/second"]


def test_a_lost_file_is_named_and_the_rest_is_saved(site, run, tmp_path):
    storages[BUNDLES].delete("1/ranker/first/weights")
    assert "has lost 1/ranker/first/weights" in run("backup", tmp_path / "site.zip")
    with ZipFile(tmp_path / "site.zip") as archive:
        assert len(json.loads(archive.read("backup.json"))["files"]) == 5


def test_only_its_owner_can_read_it(archive):
    assert stat.S_IMODE(archive.stat().st_mode) == 0o600


def test_a_failure_leaves_the_last_backup_and_nothing_else(archive, run, monkeypatch):
    def fill_the_disk(model, file):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = archive.read_bytes()
    monkeypatch.setattr(writing, "dump_table", fill_the_disk)
    with pytest.raises(CommandError, match=r"not written.*No space left"):
        run("backup", archive)
    assert list(archive.parent.iterdir()) == [archive] and archive.read_bytes() == before


def test_it_replaces_only_a_backup_and_never_with_an_empty_site(archive, run, wipe, tmp_path):
    (tmp_path / "notes.txt").write_text("Keep me")
    for path, cause in [
        (tmp_path / "notes.txt", "is not a backup"),
        (tmp_path, "is not a file"),
        (tmp_path / "missing" / "site.zip", "There is no folder"),
    ]:
        with pytest.raises(CommandError, match=cause):
            run("backup", path)
    run("backup", archive)
    wipe()
    with pytest.raises(CommandError, match="This site is empty"):
        run("backup", archive)

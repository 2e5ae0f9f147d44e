"""Bundles and assets in a real S3 server, used by hosts that share no disk."""

from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.utils import timezone

from chatbots.actions import versions
from chatbots.actions.starters import replace_starter
from chatbots.copies import drop_unneeded_copies
from chatbots.engine.errors import EngineError
from chatbots.models import ASSETS, BUNDLES, RANKER, StoredFolder, Version
from chatbots.queries.bots import fetch_again, rankers, unfetched
from chatbots.queries.downloads import bot_archive
from chatbots.queries.engine import fetch_starters, site_assets
from chatbots.stored_folders import Folder, bundle_name, fetch_bundle, walk
from roleplay.actions.deleting import delete_post
from roleplay.jobs.claims import claim, finish
from roleplay.jobs.requests import waiting_job
from tests.services import free_port, running_s3

LONG_AGO = timezone.now() - timedelta(days=3)


@pytest.fixture(scope="module")
def environment():
    with running_s3() as server:
        yield server.environment


@pytest.fixture
def use_bucket(environment, settings, monkeypatch, tmp_path):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)

    def use(**options):
        settings.STORAGES = settings.STORAGES | {
            kind: {
                "BACKEND": "nakanohito.bucket.Bucket",
                "OPTIONS": {"bucket_name": "site", "location": f"{tmp_path.name}/{kind}"} | options,
            }
            for kind in (BUNDLES, ASSETS)
        }

    use()
    return use


@pytest.fixture
def on_host(use_bucket, settings, tmp_path, db):
    def move(name):
        rankers.clear()
        settings.BUNDLES_DIR = tmp_path / name / BUNDLES
        settings.SHARED_ASSETS_DIR = tmp_path / name / ASSETS

    move("worker")
    return move


def writing(text):
    return lambda folder: (folder / "text").write_text(text)


def holds(folder, text):
    return any(text.encode() in path.read_bytes() for path in folder.rglob("*") if path.is_file())


def test_another_host_replies_and_removed_text_leaves_every_copy(
    on_host, teach, train, ask_bot, alice, tmp_path
):
    secret = teach("Home?", "Lampwick Lane")
    first = train()
    on_host("web")
    assert ask_bot("Home?")["answer"] == "Lampwick Lane" and holds(first.folder, "Lampwick")
    on_host("downloading")
    assert b"Lampwick" in b"".join(bot_archive(first.character))

    on_host("worker")
    delete_post(secret, alice)
    teach("Name?", "Moth")
    second = train()
    Version.objects.update(created_at=LONG_AGO)
    versions.purge_removed_text()
    assert not any(walk(storages[BUNDLES], first.bundle))
    on_host("web")
    fetch_bundle(second)
    drop_unneeded_copies()
    assert holds(second.folder, "Moth")
    assert not holds(tmp_path / "web", "Lampwick") and not holds(tmp_path / "worker", "Lampwick")


def test_an_asset_is_built_once_and_a_damaged_copy_is_fetched_again(on_host):
    site_assets().keep("words", writing("first"))
    on_host("other")
    site_assets().keep("words", writing("second"))
    copy = Folder(ASSETS, "words").copy / "text"
    assert copy.read_text() == "first"
    copy.write_text("fi")
    site_assets().paths({"role": "words"})
    assert copy.read_text() == "first"


def test_an_asset_damaged_in_the_bucket_is_not_fetched_and_is_built_again(on_host):
    site_assets().keep("words", writing("first"))
    storages[ASSETS].save("words/text", ContentFile(b"fi"))
    on_host("other")
    with pytest.raises(EngineError, match="words is damaged: text"):
        site_assets().paths({"role": "words"})
    assert not Folder(ASSETS, "words").copy.exists()
    site_assets().keep("words", writing("second"))
    on_host("worker")
    assert (Folder(ASSETS, "words").fetch() / "text").read_text() == "second"


def test_a_bucket_out_of_reach_costs_nothing_that_is_stored(on_host, use_bucket):
    site_assets().keep("words", writing("first"))
    use_bucket(endpoint_url=f"http://127.0.0.1:{free_port()}")
    assert site_assets().paths({"role": "words"})
    on_host("other")
    with pytest.raises(EngineError, match="could not be fetched: The bucket failed"):
        site_assets().keep("words", writing("second"))
    use_bucket()
    assert (Folder(ASSETS, "words").fetch() / "text").read_text() == "first"


def test_an_asset_lost_from_the_bucket_is_put_back_from_a_copy(on_host):
    site_assets().keep("words", writing("first"))
    storages[ASSETS].delete("words/text")
    site_assets().keep("words", writing("second"))
    on_host("other")
    assert (Folder(ASSETS, "words").fetch() / "text").read_text() == "first"


def test_the_last_copy_replies_until_the_bucket_is_back(
    on_host, use_bucket, moth, teach, train, ask_bot, monkeypatch
):
    def replying_from():
        assert ask_bot("Name?")["answer"] == "Moth"
        return rankers[moth.pk].part[0].parts.folder

    monkeypatch.setattr("chatbots.queries.bots.FETCH_AGAIN_SECONDS", 0)
    teach("Name?", "Moth")
    first = train()
    on_host("web")
    replying_from()
    on_host("worker")
    second = train()
    on_host("web")
    use_bucket(endpoint_url=f"http://127.0.0.1:{free_port()}")
    assert replying_from() == first.folder
    fetch_again()
    assert replying_from() == first.folder
    use_bucket()
    fetch_again()
    assert replying_from() == second.folder and not unfetched


def test_a_starter_reaches_other_hosts_and_outlives_its_replacement_for_a_day(on_host):
    replace_starter("en", writing("old"))
    StoredFolder.objects.update(used_at=LONG_AGO)
    on_host("other")
    old = fetch_starters()["en"]
    on_host("worker")
    replace_starter("en", writing("new"))
    versions.delete_unused_assets()
    on_host("other")
    drop_unneeded_copies()
    assert (old / "text").read_text() == "old"

    StoredFolder.objects.update(used_at=LONG_AGO)
    versions.delete_unused_assets()
    assert not old.exists() and not any(walk(storages[ASSETS], old.name))
    assert (fetch_starters()["en"] / "text").read_text() == "new"


def test_pruning_spares_a_training_in_progress_on_another_host(on_host, moth):
    job = waiting_job(moth, RANKER)
    job = claim(job.pk, due_at=LONG_AGO)
    site_assets().keep("words", writing("first"))
    StoredFolder.objects.update(used_at=LONG_AGO)
    bundle = Folder(BUNDLES, bundle_name(job))
    bundle.copy.mkdir(parents=True)
    writing("pairs")(bundle.copy)
    bundle.store()

    def left_after_pruning():
        on_host("other")
        versions.prune(moth, RANKER)
        on_host("worker")
        drop_unneeded_copies()
        folders = (bundle, Folder(ASSETS, "words"))
        return {(each.copy.exists(), any(walk(each.storage, each.name))) for each in folders}

    assert left_after_pruning() == {(True, True)}
    finish(job, "Killed")
    assert left_after_pruning() == {(False, False)}


def test_with_no_bucket_nothing_is_copied_and_an_original_is_never_dropped(
    moth, teach, train, monkeypatch
):
    monkeypatch.delattr("django.core.files.storage.FileSystemStorage._save")
    teach("Name?", "Moth")
    version = train()
    StoredFolder.objects.update(used_at=LONG_AGO)
    versions.delete_unused_assets()
    assert version.assets and site_assets().paths(dict(enumerate(version.assets)))
    StoredFolder.objects.all().delete()
    drop_unneeded_copies()
    assert holds(version.folder, "Moth")

import hashlib
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext
from huggingface_hub import DatasetCard

from roleplay.actions.accounts import delete_account
from roleplay.actions.deleting import delete_post
from roleplay.actions.editing import edit_answer, edit_question
from roleplay.actions.imports import import_rows
from roleplay.actions.likes import set_like
from roleplay.actions.moderation import hide, restore
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.releases import create_release
from roleplay.actions.terms import publish_terms
from roleplay.exchange.release_file import SPLITS, ReleaseChangedError
from roleplay.exchange.rows import Row
from roleplay.models import Answer, Release
from roleplay.queries.releases import release_archive, release_rows
from roleplay.text.keys import text_key

API = "/api/v1/characters/mike/releases/"


@pytest.fixture
def release(character, thread):
    Answer.objects.update(is_approved=True)
    return create_release(character)


def archive_of(release):
    return b"".join(release_archive(release))


def rows_of(release):
    return [row for split in SPLITS for row in release_rows(release, split)]


def test_datasets_loads_it_by_its_card_and_no_question_is_in_two_splits(
    character, full_site, load_dataset, tmp_path
):
    spellings = ("Is {} good?", "ｉｓ {} ＧＯＯＤ！")
    import_rows(character, [Row(s.format(n), "yes") for n in range(500) for s in spellings])
    release = create_release(character)
    ZipFile(BytesIO(archive_of(release))).extractall(tmp_path)
    folder = tmp_path / "mike-release-1"

    splits = load_dataset(str(folder))
    assert splits.num_rows == release.sizes
    shares = [release.sizes[split] / release.size for split in SPLITS]
    assert shares == pytest.approx([0.8, 0.1, 0.1], abs=0.03)
    keys = [set(map(text_key, splits[split]["question"])) for split in SPLITS]
    assert sum(map(len, keys)) == len(set.union(*keys))
    assert splits["dev"].to_list() == [row.record for row in release_rows(release, "dev")]
    assert "extended" not in {row.origin for row in rows_of(release)}

    card = DatasetCard.load(folder / "README.md")
    assert (card.data.license, card.data.language) == ("cc-by-nc-4.0", ["ja"])
    assert card.data.size_categories == ["1K<n<10K"] and release.sha256 in card.text
    listed = (folder / "SHA256SUMS").read_bytes()
    assert hashlib.sha256(listed).hexdigest() == release.sha256
    for digest, name in map(str.split, listed.decode().splitlines()):
        assert hashlib.sha256((folder / name).read_bytes()).hexdigest() == digest


def test_a_tiny_release_loads_without_its_empty_splits(release, load_dataset, tmp_path):
    ZipFile(BytesIO(archive_of(release))).extractall(tmp_path)
    assert sum(load_dataset(str(tmp_path / str(release))).num_rows.values()) == 2


def test_it_stays_the_same_whatever_fans_do_next(character, release, thread, owner, alice):
    before = archive_of(release)
    assert create_release(character).sha256 == release.sha256
    set_like(thread.second, owner, True)
    edit_answer(thread.first, alice, "さんま")
    post_answer(thread.first.question, owner, "まぐろ")
    delete_account(alice, keep_posts=True)
    assert archive_of(Release.objects.get(number=1)) == before
    assert create_release(character).sha256 != release.sha256


def test_it_holds_only_approved_answers(character, answer):
    Answer.objects.update(is_approved=False)
    with pytest.raises(ValidationError, match="no approved answers"):
        create_release(character)
    assert not Release.objects.exists()


def test_the_card_has_every_licence_that_its_authors_accepted(character, release, owner, question):
    publish_terms(character, owner, "Anything goes.", "CC0 1.0")
    assert "Anything goes." not in create_release(character).card
    post_answer(question, owner, "まぐろ", terms=1)
    card = DatasetCard(create_release(character).card)
    assert card.data.license == "other"
    assert all(said in card.text for said in ("CC BY-NC 4.0", "CC0 1.0", "Anything goes."))


def test_hiding_withdraws_it_until_the_post_is_restored(release, thread, owner, web, api):
    hide(thread.second.question, owner)
    assert web(owner).get(release.get_absolute_url()).status_code == 403
    assert "has since been removed" in web(owner).get("/c/mike/data/").text
    assert api(owner).get(f"{API}1/download/").status_code == 403
    assert api(owner).get(API).json()["results"][0]["is_withdrawn"]
    restore(thread.second.question, owner)
    assert web(owner).get(release.get_absolute_url()).getvalue() == archive_of(release)


@pytest.mark.parametrize("deleted", ["answer", "question", "account"])
def test_deleted_text_is_gone_from_it(release, thread, alice, bob, deleted):
    if deleted == "account":
        delete_account(alice, keep_posts=False)
    else:
        delete_post(
            *((thread.first, alice) if deleted == "answer" else (thread.first.question, bob))
        )
    with pytest.raises(PermissionDenied):
        release_archive(release)
    assert [row.answer for row in rows_of(release)] == ([] if deleted == "account" else ["香り"])


def test_rewording_a_question_withdraws_it(character, owner):
    question = ask_question(character, owner, "住所は？")[0]
    post_answer(question, owner, "秘密")
    release = create_release(character)
    edit_question(question, owner, "趣味は？")
    with pytest.raises(PermissionDenied):
        release_archive(release)
    assert archive_of(create_release(character))


def test_a_removal_during_the_download_breaks_it_off(release, thread, alice):
    chunks = release_archive(release)
    delete_post(thread.first, alice)
    with pytest.raises(ReleaseChangedError):
        list(chunks)


def test_only_owners_and_researchers_make_and_fetch_them(release, researcher, alice, web, api):
    assert api(researcher).post(API).json()["number"] == 2
    assert "Release 3 is ready" in web(researcher).post("/c/mike/data/releases/", follow=True).text
    assert api(researcher).get(f"{API}1/download/").getvalue() == archive_of(release)
    assert api(researcher).get(f"{API}9/download/").status_code == 404
    refused = [
        *(api(alice).post(API), api(alice).get(API), api(alice).get(f"{API}1/download/")),
        *(web(alice).post("/c/mike/data/releases/"), web(alice).get(release.get_absolute_url())),
        web(alice).get("/c/mike/data/"),
    ]
    assert {response.status_code for response in refused} == {403}


def test_the_pages_queries_do_not_grow_with_its_releases(character, release, owner, web):
    client, counts = web(owner), []
    for _ in "12":
        with CaptureQueriesContext(connection) as queries:
            client.get("/c/mike/data/")
        counts.append(len(queries))
        for _ in range(3):
            create_release(character)
    assert counts[0] == counts[1]

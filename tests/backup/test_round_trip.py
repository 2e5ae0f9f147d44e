import io
import json
import sys

import pytest
from django.core.files.storage import storages
from django.core.management import CommandError, call_command
from django.db import models

from chatbots.actions.api_keys import create_key
from chatbots.actions.training import train_ranker
from chatbots.models import RANKER
from nakanohito.backup.tables import as_text
from roleplay.actions.characters import create_character
from roleplay.actions.imports import import_rows
from roleplay.exchange.rows import Row
from roleplay.jobs.claims import claim
from roleplay.jobs.requests import waiting_job
from roleplay.models import User

LATER = {"DJANGO_SETTINGS_MODULE": "tests.backup.later.settings"}
SEARCH = """
from roleplay.term_index import newest_with
print(len(newest_with(["猫"], 10)))
"""


def test_every_row_and_file_survives_another_database(
    site, character, owner, database, everything, run, wipe, elsewhere, web, client, tmp_path
):
    browser, secret = web(owner), create_key(character, owner, "A tool", 600)
    gone = User.objects.create(username="gone")
    highest_key = gone.pk
    gone.delete()
    before = everything()
    assert all(rows for table, rows in before.items() if isinstance(table, str))

    run("backup", tmp_path / "there.zip")
    said = elsewhere("restore", tmp_path / "there.zip", **database).stderr
    assert ("sign in again" in said) == ("SECRET_KEY" in database)
    assert elsewhere("shell", "-v0", "-c", SEARCH, **database).stdout == "1\n"
    elsewhere("backup", tmp_path / "back.zip", **database)
    wipe()
    run("restore", tmp_path / "back.zip")

    assert everything() == before
    # Bots know answers by their keys, so the key of a deleted row must never be given out again.
    assert User.objects.create(username="new").pk == highest_key + 1
    assert browser.get("/c/mike/data/").status_code == 200
    assert (
        client.get("/v1/models", headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    )


def test_bytes_are_written_as_a_field_reads_them():
    content = bytes(range(256))
    assert models.BinaryField().to_python(as_text(memoryview(content))) == content


def test_a_restored_bot_answers_as_before_from_a_bucket(
    wipe, run, elsewhere, bucket, settings, monkeypatch, tmp_path
):
    settings.SENTENCE_ENCODER = ""
    moth = create_character(None, slug="moth", name="Moth", language="en")
    import_rows(moth, [Row("Your name?", "Moth"), Row("Where is your home?", "A drawer")])
    train_ranker(claim(waiting_job(moth, RANKER).pk))
    import_rows(moth, [Row("Your age?", "Two weeks")])
    asked = '{"question": "Is that your home?"}\n{"question": "Age?"}\n'
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(asked.encode())))
    call_command("reply", character="moth", stdout=(before := io.StringIO()))

    run("backup", tmp_path / "site.zip")
    elsewhere("restore", tmp_path / "site.zip", **bucket)
    assert not (tmp_path / "data" / "bundles").exists()
    after = elsewhere("reply", "--character=moth", given=asked, **bucket)
    assert (after.stdout, after.stderr) == (before.getvalue(), "")
    assert [json.loads(line)["answer"] for line in after.stdout.splitlines()] == [
        "A drawer",
        "Two weeks",
    ]
    assert (tmp_path / "data" / "secret_key").read_text() == settings.SECRET_KEY


def test_a_later_version_restores_and_then_migrates(archive, database, elsewhere, run, wipe):
    later = database | LATER
    elsewhere("restore", archive, **later)
    assert "猫にゃ!" in elsewhere("export_pairs", "--character=mike", **later).stdout
    assert elsewhere("shell", "-v0", "-c", SEARCH, **later).stdout == "1\n"

    elsewhere("backup", archive, **later)
    wipe()
    with pytest.raises(CommandError, match=r"newer version .*later\.0001_shout"):
        run("restore", archive)


def test_a_site_that_changes_only_its_database_keeps_its_files(archive, everything, run):
    before = everything()
    call_command("flush", interactive=False)
    with storages["bundles"].open("1/ranker/first/weights", "wb") as file:
        file.write(bytes(3000))
    run("restore", archive)
    assert everything() == before

"""Damaged files and short disks. tests/faults has them with real processes."""

from datetime import timedelta

import pytest

from chatbots.actions import scheduling
from chatbots.actions.versions import look_for_damage, roll_back
from chatbots.models import ASSETS, RANKER, Version
from chatbots.queries import bots
from chatbots.stored_folders import Folder
from roleplay import disk
from roleplay.jobs.claims import JobError


def flip_a_bit(folder):
    file = max(
        (path for path in folder.iterdir() if path.is_file()), key=lambda p: p.stat().st_size
    )
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)
    return file.name


def replying_from(character):
    character.refresh_from_db()
    return bots.live_bot(character)[0].parts.folder


def due_jobs(character):
    scheduling.schedule_training()
    return [job for job in character.jobs.filter(finished_at=None) if job.is_due]


@pytest.fixture
def first(teach, train):
    teach("Name?", "Moth")
    return train()


def test_one_changed_bit_retires_a_loaded_version(moth, first, train, web, owner):
    second = train()
    look_for_damage()
    assert replying_from(moth) == second.folder and not due_jobs(moth)
    name = flip_a_bit(second.folder)
    look_for_damage()
    assert replying_from(moth) == first.folder and due_jobs(moth)
    assert f"damaged: {name}" in web(owner).get("/c/moth/bot/").text
    roll_back(first)
    assert web(owner).post("/c/moth/bot/versions/2/roll-back/").status_code == 404
    assert web(owner).post("/c/moth/bot/versions/1/roll-back/").status_code == 302


def test_a_damaged_asset_is_built_again(moth, first, train, ask_bot):
    [asset] = first.assets
    flip_a_bit(Folder(ASSETS, asset).copy)
    assert ask_bot("Name?")["answer"] == "Moth" and replying_from(moth) is None
    assert asset in Version.objects.get().damage and due_jobs(moth)
    second = train()
    assert replying_from(moth) == second.folder and not due_jobs(moth)


def test_training_leaves_the_last_of_the_disk_to_posts(moth, train, monkeypatch, web, owner):
    monkeypatch.setattr(disk, "SCARCE_MEGABYTES", 2**40)
    with pytest.raises(JobError, match="MB free"):
        train()
    assert "must make room" in web(owner).get("/c/moth/bot/").text


def test_a_run_that_ends_while_the_scheduler_looks_is_not_repeated(moth, teach, train):
    teach("Name?", "Moth")
    [behind] = scheduling.characters_behind(RANKER)
    train()
    scheduling.schedule(behind, RANKER, timedelta())
    assert not moth.jobs.filter(finished_at=None)

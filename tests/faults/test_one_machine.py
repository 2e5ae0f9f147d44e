"""`serve` with no settings: SQLite, and a folder for a broker. The tests share one site."""

import errno
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import requests

from tests.faults.running_site import API, kill_at_once, running_site, wait_for, wait_until_gone

# Once a like's row is in and before it is counted, this overflows SQLite's page cache into the
# log on disk, and then never ends.
STALL = """
    CREATE TRIGGER stall BEFORE UPDATE OF fan_likes ON roleplay_revision BEGIN
        INSERT INTO spill VALUES (printf('%.*c', 4000000, 'Z'));
        SELECT count(*) FROM (WITH n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n);
    END
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (data := folder / "data").mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=400m", "tmpfs", data])
    try:
        with running_site(folder) as running:
            yield running
    finally:
        if data.is_mount():
            subprocess.run(["umount", "--lazy", data], check=True)


@contextmanager
def full_disk(site):
    filler = site.data / "filler"
    try:
        with filler.open("wb", buffering=0) as file, pytest.raises(OSError) as refusal:
            while True:
                file.write(bytes(2**20))
        assert refusal.value.errno == errno.ENOSPC
        yield
    finally:
        filler.unlink()


def test_a_first_start_with_the_hub_out_of_reach_gives_a_bot_and_says_what_it_lacks(site):
    page = site.bot_tab()
    assert "without the sentence encoder" in page and "Connection refused" in page
    site.check_recovered()


def test_a_hub_that_accepts_and_never_answers_does_not_hold_up_training(site):
    with site.hub:
        site.hub.listen()
        site.train_now()
        site.publish(site.next_training())
    assert "timed out" in site.bot_tab()
    site.check_recovered()


def test_a_worker_killed_in_mid_training(site):
    site.train_now()
    killed = site.next_training()
    assert os.getsid(killed.process.pid) == os.getsid(site.processes("gunicorn")[0].pid)
    killed.worker.kill()
    wait_until_gone(killed.process)
    assert killed.folder.exists()
    site.take_part()
    site.check()
    again = site.next_training()
    assert again.job == killed.job
    site.publish(again)
    site.check_recovered()


def test_the_web_server_killed_in_mid_write(site):
    answer, log = site.post_pair(), site.data / "site.sqlite3-wal"
    site.sql("CREATE TABLE spill (filler)")
    site.sql(STALL)
    with ThreadPoolExecutor() as pool:
        liking = pool.submit(site.like, answer)
        wait_for(lambda: b"Z" * 2000 in log.read_bytes())
        kill_at_once(site.processes("gunicorn"))
        assert isinstance(liking.exception(), requests.ConnectionError)
    site.sql("DROP TRIGGER stall")
    path = f"{API}/answers/{answer['id']}/"
    assert site.alice.get(path).json()["likes"] == 0
    site.like(answer)
    assert site.alice.get(path).json()["likes"] == 1
    assert site.sql("PRAGMA integrity_check") == [("ok",)]
    site.check_recovered()


def test_everything_killed_while_fans_post_and_the_bot_trains(site):
    site.train_now()
    killed = site.next_training()
    with site.fans_posting_until_cut_off():
        kill_at_once(site.processes())
    assert killed.folder.exists()
    # As a power cut can leave a message.
    (site.data / "broker" / "0_empty.ranker.msg").touch()
    site.serve()
    site.check()
    again = site.next_training()
    assert again.job == killed.job
    site.publish(again)
    assert site.sql("PRAGMA integrity_check") == [("ok",)]
    site.check_recovered()


def test_a_full_disk(site):
    if not site.data.is_mount():
        pytest.skip("a tmpfs could not be mounted: the full disk was not tested")
    site.train_now()
    training = site.next_training()
    # The database's log keeps its size and starts over, so only the bundle lacks room.
    wait_for(lambda: site.sql("PRAGMA wal_checkpoint(RESTART)")[0][0] == 0)
    with full_disk(site):
        training.release("never")
        wait_for(lambda: site.bot()["failure"])
        assert "The disk had 0 MB free" in site.bot_tab() and not training.folder.exists()
        site.check()

    answer = site.post_pair()
    site.train_now()
    training = site.next_training()
    # Now the database lacks it too, and not even the failure can be written down.
    wait_for(lambda: site.sql("PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0)
    with full_disk(site):
        wait_until_gone(training.process)
        like = f"/c/moth/a/{answer['id']}/like/"
        for write in (
            site.post_pair,
            lambda: site.alice.post("/c/moth/", data={"text": "Is there room?"}),
            lambda: site.alice.post(like, data={"liked": 1}, headers={"HX-Request": "true"}),
        ):
            with pytest.raises(requests.HTTPError, match=r"^503") as refusal:
                write()
            assert "disk is full, so nothing can be saved" in refusal.value.response.text
        assert "Wool, ball" in site.alice.get(answer["url"]).text
        assert "disk has 0 MB free" in site.bot_tab()
        site.check()
    again = site.next_training()
    assert again.job == training.job
    site.publish(again)
    wait_for(lambda: not list(site.data.glob("broker/*.draft")))
    site.check_recovered()


def test_a_truncated_live_bundle_is_noticed_stood_in_for_and_replaced(site):
    if site.versions == 1:
        site.train_now()
        site.publish(site.next_training())
    site.check()
    [(bundle,)] = site.sql(f"SELECT bundle FROM chatbots_version WHERE number = {site.versions}")
    os.truncate(site.data / "bundles" / bundle / "seq2seq.onnx", 100)
    training = site.next_training()
    page = site.bot_tab()
    assert f"Version {site.versions} is damaged" in page and "damaged: seq2seq.onnx" in page
    site.check(replying=site.versions - 1)
    site.publish(training)
    site.check_recovered()

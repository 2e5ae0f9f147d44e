import pytest

from chatbots.actions import training, versions
from chatbots.engine.evaluation.check import Verdict
from chatbots.models import RANKER, Version
from chatbots.queries.bots import rankers
from chatbots.queries.versions import live_version
from roleplay.jobs.claims import claim, finish, give_back
from roleplay.jobs.requests import waiting_job

API = "/api/v1/characters/moth/bot/"


def replying_from(moth):
    return rankers[moth.pk].part[0].parts.folder


def test_a_new_version_goes_live_in_a_running_process(moth, teach, train, ask_bot):
    teach("Name?", "Moth")
    for number in (1, 2):
        version = train()
        assert ask_bot("Name?")["answer"] == "Moth"
        assert (version.number, replying_from(moth)) == (number, version.folder)


def test_a_rollback_holds_until_resumed_and_loses_no_answer(
    moth, teach, train, ask_bot, web, owner
):
    teach("Name?", "Moth")
    first = train()
    teach("Home?", "A drawer")
    train()
    web(owner).post("/c/moth/bot/versions/1/roll-back/")
    third = train()
    assert ask_bot("Home?")["answer"] == "A drawer"
    assert replying_from(moth) == first.folder
    assert "Resume publishing" in web(owner).get("/c/moth/bot/").text
    web(owner).post("/c/moth/bot/resume/")
    assert live_version(moth) == third
    assert train() == live_version(moth)


def test_the_api_trains_rolls_back_and_resumes(moth, train, api, owner):
    train()
    train()
    client = api(owner)
    assert client.post(f"{API}train/").json()["job"]["state"] == "waiting"
    held = client.post(f"{API}versions/1/roll-back/").json()
    assert (held["live"]["number"], held["is_held"], len(held["versions"])) == (1, True, 2)
    assert client.post(f"{API}resume/").json()["live"]["number"] == 2
    assert client.post(f"{API}versions/9/roll-back/").status_code == 404


def test_a_refused_version_is_listed_with_its_reason_but_not_live(
    moth, train, web, owner, monkeypatch
):
    first = train()
    monkeypatch.setattr(
        training, "check_ranker", lambda new, live: Verdict(200, 0.41, 0.83, is_worse=True)
    )
    assert train().is_refused and live_version(moth) == first
    page = web(owner).get("/c/moth/bot/").text
    assert "Failed the check" in page and "41% of 200" in page and "83%" in page


def test_a_run_that_lost_its_claim_publishes_nothing(moth):
    job = claim(waiting_job(moth, RANKER).pk)
    give_back(job)
    training.train_ranker(job)
    assert not Version.objects.exists()


def test_the_last_good_version_answers_for_a_damaged_one(moth, teach, train, ask_bot):
    teach("Name?", "Moth")
    first, second = train(), train()
    (second.folder / "pairs.json").write_text("[")
    assert ask_bot("Name?")["answer"] == "Moth"
    assert replying_from(moth) == first.folder
    assert train().number == 3


def test_old_versions_go_but_never_the_live_one(moth, train, monkeypatch):
    monkeypatch.setattr(versions, "KEPT_VERSIONS", 2)
    versions.roll_back(train())
    for _ in range(3):
        train()
    assert [version.number for version in moth.versions.all()] == [4, 3, 1]
    assert set(live_version(moth).folder.parent.iterdir()) == {
        v.folder for v in moth.versions.all()
    }


def test_the_owner_is_told_of_failures_and_of_a_missing_encoder(
    moth, train, web, owner, settings, tmp_path
):
    settings.SENTENCE_ENCODER = str(tmp_path)
    train()
    finish(claim(waiting_job(moth, RANKER).pk), "The disk is full")
    page = web(owner).get("/c/moth/bot/").text
    assert "without the sentence encoder" in page and "The disk is full" in page
    assert "The disk is full" not in web().get("/c/moth/chat/").text


@pytest.mark.parametrize("path", ["", "train/", "resume/", "versions/1/roll-back/"])
def test_only_the_owner_runs_the_bot(moth, web, api, alice, path):
    verb = "post" if path else "get"
    assert getattr(web(alice), verb)(f"/c/moth/bot/{path}").status_code == 403
    assert getattr(api(alice), verb)(API + path).status_code == 403
    assert getattr(api(), verb)(API + path).status_code == 401
    assert not moth.jobs.exists()

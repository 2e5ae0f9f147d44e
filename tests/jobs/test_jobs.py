import os
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from roleplay.jobs import claims
from roleplay.jobs.requests import waiting_job, wake_due_jobs
from roleplay.jobs.runner import run_here
from roleplay.models import Job, JobState


def fall_silent():
    Job.objects.update(heartbeat_at=timezone.now() - claims.DEAD_AFTER - timedelta(seconds=1))


@pytest.fixture
def run(character, transactional_db, monkeypatch):
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.jobs.child_settings")
    if url := os.environ.get("DATABASE_URL"):
        monkeypatch.setenv(
            "DATABASE_URL", f"{url.rpartition('/')[0]}/{connection.settings_dict['NAME']}"
        )
    return lambda do: run_here(character, "chore", {"do": do}, watch=lambda job: None)


def test_of_many_workers_given_one_job_one_gets_it(character, at_once):
    job = waiting_job(character, "chore")
    results = at_once([partial(claims.claim, job.pk)] * 6)
    assert sorted(type(result).__name__ for result in results) == ["Job", *["NoneType"] * 5]


def test_requests_at_once_share_one_job(character, at_once):
    assert len({job.pk for job in at_once([partial(waiting_job, character, "chore")] * 6)}) == 1


def test_one_run_at_a_time_for_each_character_and_kind(character):
    running = claims.claim(waiting_job(character, "chore").pk)
    second = waiting_job(character, "chore")
    assert claims.claim(second.pk) is None
    assert claims.claim(waiting_job(character, "other").pk)
    claims.finish(running)
    assert claims.claim(second.pk)


def test_a_silent_holder_loses_the_job_and_can_no_longer_write_to_it(character):
    job = claims.claim(waiting_job(character, "chore").pk)
    waiting_job(character, "chore")
    claims.recover_dead_jobs()
    assert claims.beat(job)
    fall_silent()
    claims.recover_dead_jobs()
    assert [each.state for each in Job.objects.all()] == [JobState.WAITING]
    successor = claims.claim(job.pk)
    assert not claims.beat(job) and not claims.finish(job)
    assert claims.finish(successor)


def test_a_job_that_keeps_dying_fails_with_its_cause(character):
    job = waiting_job(character, "chore")
    for _ in range(claims.MOST_INTERRUPTIONS):
        assert claims.claim(job.pk)
        fall_silent()
        claims.recover_dead_jobs()
    job.refresh_from_db()
    assert job.state == JobState.FAILED and "interrupted 3 times" in job.error


def test_the_sweep_sends_due_jobs_and_again_when_the_message_seems_lost(character, settings):
    def sent():
        return len(list((settings.DATA_DIR / "broker").glob("*.errand.msg")))

    waiting_job(character, "errand", timedelta(hours=1))
    wake_due_jobs()
    assert sent() == 0
    waiting_job(character, "errand")
    wake_due_jobs()
    wake_due_jobs()
    assert sent() == 1
    Job.objects.update(woken_at=timezone.now() - timedelta(minutes=1))
    wake_due_jobs()
    assert sent() == 2


def test_a_job_runs_at_the_lowest_priority_and_takes_over_from_a_dead_process(
    character, run, monkeypatch
):
    monkeypatch.delenv("NAKANOHITO_JOB_NICENESS")
    own = os.nice(0)
    claims.claim(waiting_job(character, "chore").pk)
    fall_silent()
    job = run("finish")
    assert (job.state, job.stage, os.nice(0)) == (JobState.DONE, "nice 19", own)
    assert Job.objects.count() == 1


@pytest.mark.parametrize(
    ("do", "state", "error"),
    [
        ("refuse", JobState.FAILED, "Not today."),
        ("crash", JobState.FAILED, "KeyError: 'boom'"),
        ("die", JobState.WAITING, ""),
    ],
)
def test_how_a_job_ends_is_in_its_row(run, do, state, error):
    job = run(do)
    assert (job.state, job.error) == (state, error)

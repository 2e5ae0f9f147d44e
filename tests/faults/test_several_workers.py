"""PostgreSQL, Redis and two workers for one queue. The tests share one site."""

import secrets

import pytest
import requests
from celery import Celery
from redis import Redis

from tests.faults.running_site import PASSWORD, running_site, wait_for, wait_until_gone
from tests.services import needs, running_redis


@pytest.fixture(scope="module")
def redis():
    needs("redis-server")
    with running_redis() as server:
        yield server


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, redis):
    with running_site(
        tmp_path_factory.mktemp("site"),
        DATABASE_URL=postgres.new_database(),
        REDIS_URL=redis.url,
        SECRET_KEY=secrets.token_urlsafe(50),
    ) as running:
        worker = "celery --app nakanohito.celery --quiet worker --pool solo --queues ranker"
        running.start("-m", *worker.split())
        yield running


def test_two_workers_given_one_job(site, redis):
    site.train_now()
    first = site.next_training()
    with Celery(broker=redis.url, set_as_current=False) as app, Redis.from_url(redis.url) as queue:
        for _ in range(3):
            app.send_task("roleplay.run_job", [first.job], queue="ranker")
        wait_for(lambda: not queue.llen("ranker"))
    assert site.processes(f"roleplay.jobs.child {first.job} ") == [first.process]

    # Its worker falls silent and the other takes over, so two processes now train for one job.
    first.worker.suspend()
    second = site.next_training()
    assert second.job == first.job and second.worker != first.worker
    first.release("never")
    wait_until_gone(first.process)
    first.worker.resume()
    wait_for(lambda: not first.process.is_running())
    site.check()
    site.publish(second)
    site.check_recovered()


def test_redis_killed_in_mid_training_and_restarted_empty(site, redis):
    site.train_now()
    training = site.next_training()
    redis.kill()
    site.take_part()
    site.check()
    site.publish(training)
    site.train_now()
    assert "No worker is running" in site.admin.get("/c/moth/dashboard/").text
    # Guesses at passwords could not be counted.
    with pytest.raises(requests.HTTPError, match=r"^503") as refusal:
        site.guest.submit("/accounts/login/", login="alice", password=PASSWORD)
    assert "Part of the site is down" in refusal.value.response.text

    redis.start()
    site.publish(site.next_training())
    site.check_recovered()
    assert (
        "Sign out" in site.guest.submit("/accounts/login/", login="alice", password=PASSWORD).text
    )

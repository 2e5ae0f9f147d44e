import subprocess
import sys
import time
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from chatbots.actions.workers import record_pulse
from chatbots.dashboard_tasks import schedule_figures
from chatbots.queries.workers import SCHEDULER, pulse_key, services


@pytest.fixture
def page(web, owner):
    return lambda: web(owner).get("/c/moth/dashboard/")


def test_warnings(page, settings, table):
    assert "No worker is running. " in page().text
    record_pulse(["upkeep", *settings.JOB_HANDLERS.keys() - {"ranker"}])
    assert "No worker is running for: Ranker training." in page().text
    record_pulse(["ranker"])
    assert "The scheduler has stalled" in page().text
    schedule_figures()
    assert page().context["warning"] is None
    cache.set(pulse_key(SCHEDULER), timezone.now() - timedelta(minutes=1))
    assert "The scheduler has stalled" in page().text
    assert [table("workers")[name][0] for name in ("Scheduler", "Upkeep")] == ["Stopped", "Running"]


def test_the_scheduler_runs_the_task(settings):
    assert schedule_figures.name in {
        entry["task"] for entry in settings.CELERY_BEAT_SCHEDULE.values()
    }


def test_a_real_worker_reports_its_own_queue(monkeypatch):
    # The test settings would give the worker a data folder of its own.
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "nakanohito.settings")
    worker = "-m celery --app nakanohito.celery --quiet worker --pool solo --queues study"
    with subprocess.Popen([sys.executable, *worker.split()]) as process:
        try:
            deadline = time.monotonic() + 60
            while not (running := [each.name for each in services() if each.is_running]):
                assert process.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
        finally:
            process.kill()
    assert running == ["study"]

"""Asking for a job, and waking a worker for it."""

import logging
from datetime import timedelta
from functools import partial

from celery import current_app
from django.db import DatabaseError, transaction
from django.db.models import Q
from django.utils import timezone
from kombu.exceptions import KombuError

from roleplay.jobs.claims import DEAD_AFTER
from roleplay.models import Character, Job, JobState

logger = logging.getLogger(__name__)

WAKE_AGAIN_AFTER = DEAD_AFTER


def waiting_job(character: Character, kind: str, delay: timedelta = timedelta()) -> Job:
    """Requests share one waiting job, due at the earliest time that any of them asked for."""
    job, _ = character.jobs.get_or_create(
        kind=kind, state=JobState.WAITING, defaults={"due_at": timezone.now() + delay}
    )
    hasten(job, delay)
    return job


def hasten(job: Job, delay: timedelta) -> None:
    if job.due_at > (due_at := timezone.now() + delay):
        Job.objects.filter(pk=job.pk).update(due_at=due_at)
        job.due_at = due_at


def request_job(character: Character, kind: str) -> Job:
    job = waiting_job(character, kind)
    transaction.on_commit(partial(wake, job))
    return job


def wake(job: Job) -> None:
    """It follows a commit, so it must not fail the request. The sweep makes up for it."""
    try:
        current_app.send_task(
            "roleplay.run_job",
            [job.pk],
            queue=job.kind,
            expires=WAKE_AGAIN_AFTER.total_seconds(),
            retry=False,
        )
        Job.objects.filter(pk=job.pk).update(woken_at=timezone.now())
    except (KombuError, OSError, DatabaseError) as error:
        logger.warning("Job %s waits for the next sweep: %s", job.pk, error)


def wake_due_jobs() -> None:
    """Includes those whose message was lost, or came while their turn had not."""
    now = timezone.now()
    unheard = Q(woken_at=None) | Q(woken_at__lte=now - WAKE_AGAIN_AFTER)
    for job in Job.objects.filter(unheard, state=JobState.WAITING, due_at__lte=now).order_by(
        "due_at"
    ):
        wake(job)

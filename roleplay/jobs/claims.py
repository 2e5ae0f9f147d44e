"""Who holds a job. Every change of state is a conditional update."""

import uuid
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from roleplay.models import Job, JobState

DEAD_AFTER = timedelta(seconds=settings.JOB_SILENCE_SECONDS)
MOST_INTERRUPTIONS = 3
KEEP_FINISHED = timedelta(days=30)


class JobError(Exception):
    """Ends a job with a message for the admin."""


def claim(job_id: int, **fields: Any) -> Job | None:
    """None if the job was taken, or another of its kind is running for the character."""
    token = uuid.uuid4()
    try:
        with transaction.atomic():
            Job.objects.filter(pk=job_id, state=JobState.WAITING).update(
                state=JobState.RUNNING, claim=token, heartbeat_at=timezone.now(), **fields
            )
    except IntegrityError:
        return None
    return Job.objects.select_related("character").filter(pk=job_id, claim=token).first()


def held(job: Job) -> QuerySet[Job]:
    """The job's row, unless the claim on it has been lost."""
    return Job.objects.filter(pk=job.pk, state=JobState.RUNNING, claim=job.claim)


def beat(job: Job) -> bool:
    return bool(held(job).update(heartbeat_at=timezone.now()))


def report(job: Job, stage: str, progress: float) -> None:
    """Written only when an admin would see a difference."""
    if stage != job.stage or progress >= job.progress + 0.01:
        job.stage, job.progress = stage, progress
        held(job).update(stage=stage, progress=progress)


def finish(job: Job, error: str = "") -> bool:
    """Call it in the transaction that stores the result, and store nothing if it is False."""
    state = JobState.FAILED if error else JobState.DONE
    return bool(held(job).update(state=state, error=error, finished_at=timezone.now()))


def give_back(job: Job) -> None:
    """Have an interrupted job start again, unless it is what keeps killing its worker."""
    if job.interruptions + 1 >= MOST_INTERRUPTIONS:
        finish(job, f"The job was interrupted {MOST_INTERRUPTIONS} times. Is memory or disk short?")
        return
    with transaction.atomic():
        # A newer request for the same work is met by this job's next run.
        if held(job).exists():
            job.character.jobs.filter(kind=job.kind, state=JobState.WAITING).delete()
        held(job).update(
            state=JobState.WAITING,
            claim=None,
            woken_at=None,
            stage="",
            progress=0,
            interruptions=F("interruptions") + 1,
        )


def recover_dead_jobs() -> None:
    silent_since = timezone.now() - DEAD_AFTER
    for job in Job.objects.filter(state=JobState.RUNNING, heartbeat_at__lt=silent_since):
        give_back(job)


def forget_old_jobs() -> None:
    old = Job.objects.filter(finished_at__lt=timezone.now() - KEEP_FINISHED)
    if old.exists():
        old.delete()

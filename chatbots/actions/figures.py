"""The job that recounts a large collection and weighs questions. Either can take many seconds."""

from datetime import timedelta

from django.utils import timezone

from chatbots.actions.snapshots import outdate_snapshot, take_snapshot
from chatbots.actions.weakness import weigh_questions
from chatbots.queries.snapshots import needs_snapshot
from chatbots.queries.weakness import needs_weighing
from roleplay.jobs import claims
from roleplay.jobs.requests import request_job
from roleplay.models import Character, Job, JobState

FIGURES = "figures"
RETRY_FAILURE_AFTER = timedelta(minutes=10)


def schedule_figures() -> None:
    jobs = Job.objects.filter(kind=FIGURES)
    busy = jobs.filter(state__in=[JobState.WAITING, JobState.RUNNING]) | jobs.filter(
        state=JobState.FAILED, finished_at__gt=timezone.now() - RETRY_FAILURE_AFTER
    )
    for character in Character.objects.exclude(pk__in=busy.values("character")):
        if needs_snapshot(character) or needs_weighing(character):
            request_job(character, FIGURES)


def recount_now(character: Character) -> None:
    outdate_snapshot(character)
    request_job(character, FIGURES)


def work_out_figures(job: Job) -> None:
    character = job.character
    if needs_snapshot(character):
        take_snapshot(character)
    if needs_weighing(character):
        weigh_questions(character)
    claims.finish(job)
    # They can come every minute, and only the last one matters.
    character.jobs.filter(kind=FIGURES, finished_at__isnull=False).exclude(pk=job.pk).delete()

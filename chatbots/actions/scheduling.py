"""Deciding when each character is trained again."""

from datetime import timedelta

from django.conf import settings
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce

from chatbots.models import RANKER, Version
from chatbots.queries.pairs import MOST_FRESH, answers_since
from chatbots.queries.versions import training_status, versions_of
from roleplay.jobs.requests import request_job, waiting_job
from roleplay.models import Character, JobState

RETRY_FAILURE_AFTER = timedelta(minutes=10)


def train_now(character: Character) -> None:
    request_job(character, RANKER)


def schedule_training() -> None:
    """Give each character that has changed one waiting job, which later changes share."""
    newest = Version.objects.filter(character=OuterRef("pk"), part=RANKER).values("change")[:1]
    for character in Character.objects.filter(changes__gt=Coalesce(Subquery(newest), 0)):
        job, failure = training_status(character)
        if not job or job.state != JobState.RUNNING:
            waiting_job(character, RANKER, RETRY_FAILURE_AFTER if failure else batching(character))


def batching(character: Character) -> timedelta:
    """No wait while the bot lacks more answers than it can search in memory, or all of them."""
    newest = versions_of(character).first()
    if not newest or answers_since(character, newest.change)[MOST_FRESH:].exists():
        return timedelta()
    return timedelta(seconds=settings.RETRAIN_SECONDS)

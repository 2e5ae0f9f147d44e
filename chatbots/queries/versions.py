from typing import Any, NamedTuple

from django.db.models import QuerySet

from chatbots.models import RANKER, Version
from roleplay.models import Character, Job, JobState


class TrainingStatus(NamedTuple):
    # The running job, or else the waiting one.
    job: Job | None
    # The last job to end, if it failed.
    failure: Job | None


def versions_of(character: Character) -> QuerySet[Version]:
    """Newest first."""
    return character.versions.filter(part=RANKER)


def passed_versions(character: Character) -> QuerySet[Version]:
    return versions_of(character).filter(is_refused=False)


def live_version(character: Character) -> Version | None:
    return versions_of(character).filter(live_as__isnull=False).first()


def is_held(character: Character) -> bool:
    return character.live_pointers.filter(part=RANKER, is_held=True).exists()


def training_status(character: Character) -> TrainingStatus:
    jobs = character.jobs.filter(kind=RANKER)
    active = {job.state: job for job in jobs.filter(finished_at=None)}
    ended = jobs.exclude(finished_at=None).order_by("-finished_at").first()
    return TrainingStatus(
        active.get(JobState.RUNNING) or active.get(JobState.WAITING),
        ended if ended and ended.state == JobState.FAILED else None,
    )


def bot_overview(character: Character) -> dict[str, Any]:
    """What an owner sees, on the page and in the API."""
    return training_status(character)._asdict() | {
        "live": live_version(character),
        "is_held": is_held(character),
        "versions": list(versions_of(character)),
    }

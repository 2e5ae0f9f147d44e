from typing import Any, NamedTuple

from django.db.models import QuerySet

from chatbots.engine.emotion.presets import lacks_for_generator
from chatbots.engine.method_names import DEFAULT_GENERATOR
from chatbots.engine.settings import Settings
from chatbots.models import RANKER, Version
from chatbots.queries.engine import own_starters
from roleplay.disk import scarce_megabytes
from roleplay.models import Character, Job, JobState


class TrainingStatus(NamedTuple):
    # The running job, or else the waiting one.
    job: Job | None
    # The last job to end, if it failed.
    failure: Job | None


def versions_of(character: Character, part: str = RANKER) -> QuerySet[Version]:
    """Newest first."""
    return character.versions.filter(part=part).defer("emotions")


def passed_versions(character: Character, part: str = RANKER) -> QuerySet[Version]:
    return versions_of(character, part).filter(is_refused=False)


def sound_versions(character: Character, part: str = RANKER) -> QuerySet[Version]:
    return versions_of(character, part).filter(damage="")


def live_version(character: Character, part: str = RANKER) -> Version | None:
    return versions_of(character, part).filter(live_as__isnull=False).first()


def is_held(character: Character, part: str = RANKER) -> bool:
    return character.live_pointers.filter(part=part, is_held=True).exists()


def training_status(character: Character, part: str = RANKER) -> TrainingStatus:
    jobs = character.jobs.filter(kind=part)
    active = {job.state: job for job in jobs.filter(finished_at=None)}
    ended = jobs.exclude(finished_at=None).order_by("-finished_at").first()
    return TrainingStatus(
        active.get(JobState.RUNNING) or active.get(JobState.WAITING),
        ended if ended and ended.state == JobState.FAILED else None,
    )


def wanted_networks(character: Character) -> set[str]:
    return {DEFAULT_GENERATOR, *character.extra_networks.values_list("name", flat=True)}


def generator_lack(character: Character) -> str | None:
    """Why the character can have no generator, going by the pairs that its ranker last read."""
    newest = versions_of(character).first()
    chosen = Settings(character.language, starters=own_starters())
    return lacks_for_generator(chosen, newest.pairs if newest else 0)


def bot_overview(character: Character, part: str = RANKER) -> dict[str, Any]:
    """What an owner sees, on the page and in the API."""
    return training_status(character, part)._asdict() | {
        "live": live_version(character, part),
        "is_held": is_held(character, part),
        "versions": list(versions_of(character, part)),
        "scarce_megabytes": scarce_megabytes(),
    }

"""Deciding when each part of each character's bot is trained again."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from chatbots.engine.method_names import DEFAULT_GENERATOR
from chatbots.models import GENERATOR, RANKER, Version
from chatbots.queries.pairs import MOST_FRESH, answers_since
from chatbots.queries.versions import generator_lack, training_status, versions_of
from roleplay.actions.changes import lock_character
from roleplay.jobs.requests import hasten, request_job, waiting_job
from roleplay.models import Character, JobState

RETRY_FAILURE_AFTER = timedelta(minutes=10)


def train_now(character: Character, part: str = RANKER) -> None:
    request_job(character, part)


@transaction.atomic
def choose_networks(character: Character, names: Collection[str]) -> None:
    """Which networks the next generator has, beside the one that it always has."""
    lock_character(character)
    character.extra_networks.all().delete()
    for name in set(names) - {DEFAULT_GENERATOR}:
        character.extra_networks.create(name=name)


def characters_behind(part: str) -> QuerySet[Character]:
    """Those with changes to learn, or with `damage` to the newest version that passed the check."""
    versions = Version.objects.filter(character=OuterRef("pk"), part=part)
    return Character.objects.annotate(
        damage=Subquery(versions.filter(is_refused=False).values("damage")[:1])
    ).filter(Q(changes__gt=Coalesce(Subquery(versions.values("change")[:1]), 0)) | Q(damage__gt=""))


def schedule_training() -> None:
    """Give each part that is behind one waiting job, which later changes share."""
    for character in characters_behind(RANKER):
        schedule(character, RANKER, ranker_batching(character))
    # The ranker comes first: it labels the pairs, and chooses among the generator's beams.
    for character in characters_behind(GENERATOR).filter(live_pointers__part=RANKER):
        if versions_of(character, GENERATOR).exists():
            schedule(character, GENERATOR, timedelta(seconds=settings.GENERATOR_RETRAIN_SECONDS))
        elif not generator_lack(character):
            schedule(character, GENERATOR, timedelta())


def schedule(character: Character, part: str, delay: timedelta) -> None:
    job, failure = training_status(character, part)
    if character.damage:  # type: ignore[attr-defined]
        delay = timedelta()
    if failure:
        delay = max(delay, RETRY_FAILURE_AFTER)
    if job and job.state == JobState.WAITING:
        hasten(job, delay)
    # Asked again: a run that has ended since would otherwise be repeated, on the same pairs.
    elif not job and characters_behind(part).filter(pk=character.pk).exists():
        waiting_job(character, part, delay)


def ranker_batching(character: Character) -> timedelta:
    """No wait while the bot lacks more answers than it can search in memory, or all of them."""
    newest = versions_of(character).first()
    if not newest or answers_since(character, newest.change)[MOST_FRESH:].exists():
        return timedelta()
    return timedelta(seconds=settings.RETRAIN_SECONDS)

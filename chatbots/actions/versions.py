"""Publishing, rolling back and pruning versions."""

import shutil
import time
from pathlib import Path

from django.conf import settings
from django.db import transaction

from chatbots.engine.bundle import asset_names
from chatbots.models import RANKER, Version
from chatbots.queries.engine import site_assets
from chatbots.queries.versions import is_held, passed_versions, versions_of
from roleplay.actions.changes import lock_character
from roleplay.models import Character

KEPT_VERSIONS = 10
ASSET_GRACE_SECONDS = 24 * 3600


def point_at(version: Version, *, hold: bool) -> None:
    version.character.live_pointers.update_or_create(
        part=version.part, defaults={"version": version, "is_held": hold}
    )


@transaction.atomic
def add_version(version: Version) -> None:
    """It goes live unless the check refused it or a rollback holds."""
    lock_character(version.character)
    newest = versions_of(version.character).first()
    version.number = newest.number + 1 if newest else 1
    version.save()
    if not version.is_refused and not is_held(version.character):
        point_at(version, hold=False)


@transaction.atomic
def roll_back(version: Version) -> None:
    """`version` stays live until publishing is resumed."""
    lock_character(version.character)
    point_at(version, hold=True)


@transaction.atomic
def resume_publishing(character: Character) -> None:
    """The newest version that passed the check goes live, unless the live one is newer."""
    lock_character(character)
    if pointer := character.live_pointers.filter(part=RANKER).first():
        newer = passed_versions(character).filter(number__gt=pointer.version.number)
        point_at(newer.first() or pointer.version, hold=False)


def bundles_folder(character: Character) -> Path:
    return Path(settings.BUNDLES_DIR, str(character.pk), RANKER)


def prune(character: Character) -> None:
    """Only for the holder of the training job, since a half-built bundle is deleted too."""
    with transaction.atomic():
        lock_character(character)
        newest = list(versions_of(character).values_list("pk", flat=True)[: KEPT_VERSIONS - 1])
        versions_of(character).filter(live_as=None).exclude(pk__in=newest).delete()
    kept = {version.folder for version in versions_of(character)}
    for folder in set(bundles_folder(character).glob("*")) - kept:
        shutil.rmtree(folder)
    named = {name for version in Version.objects.all() for name in asset_names(version.folder)}
    site_assets().prune(named, time.time() - ASSET_GRACE_SECONDS)

"""Publishing, rolling back and pruning versions."""

import shutil
import time
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from chatbots.engine.bundle import asset_names, read_pairs
from chatbots.models import RANKER, Version
from chatbots.queries.engine import site_assets
from chatbots.queries.pairs import removed_pairs
from chatbots.queries.versions import is_held, passed_versions, versions_of
from roleplay.actions.changes import lock_character
from roleplay.models import Character

KEPT_VERSIONS = 10
ASSET_GRACE_SECONDS = 24 * 3600
# Long enough to notice a bad version and roll back.
PURGE_AFTER = timedelta(days=1)


def point_at(version: Version, *, hold: bool) -> None:
    version.character.live_pointers.update_or_create(
        part=version.part, defaults={"version": version, "is_held": hold}
    )


@transaction.atomic
def add_version(version: Version) -> None:
    """It goes live unless the check refused it or a rollback holds."""
    lock_character(version.character)
    newest = versions_of(version.character, version.part).first()
    version.number = newest.number + 1 if newest else 1
    version.save()
    if not version.is_refused and not is_held(version.character, version.part):
        point_at(version, hold=False)


@transaction.atomic
def roll_back(version: Version) -> None:
    """`version` stays live until publishing is resumed."""
    lock_character(version.character)
    point_at(version, hold=True)


@transaction.atomic
def resume_publishing(character: Character, part: str = RANKER) -> None:
    """The newest version that passed the check goes live, unless the live one is newer."""
    lock_character(character)
    if pointer := character.live_pointers.filter(part=part).first():
        newer = passed_versions(character, part).filter(number__gt=pointer.version.number)
        point_at(newer.first() or pointer.version, hold=False)


def bundles_folder(character: Character, part: str) -> Path:
    return Path(settings.BUNDLES_DIR, str(character.pk), part)


def prune(character: Character, part: str) -> None:
    """Only for the holder of the training job, since a half-built bundle is deleted too."""
    with transaction.atomic():
        lock_character(character)
        versions = versions_of(character, part)
        newest = list(versions.values_list("pk", flat=True)[: KEPT_VERSIONS - 1])
        versions.filter(live_as=None).exclude(pk__in=newest).delete()
    kept = {version.folder for version in versions}
    for folder in set(bundles_folder(character, part).glob("*")) - kept:
        shutil.rmtree(folder)
    named = {name for version in Version.objects.all() for name in asset_names(version.folder)}
    site_assets().prune(named, time.time() - ASSET_GRACE_SECONDS)


def purge_removed_text() -> None:
    """Delete the bundles that hold a removed answer, once their successor has stood for a day."""
    for version in (
        Version.objects.filter(live_as=None).select_related("character").defer("emotions")
    ):
        character, part = version.character, version.part
        successors = passed_versions(character, part).filter(number__gt=version.number)
        if not successors.filter(created_at__lt=timezone.now() - PURGE_AFTER).exists():
            continue
        if version.folder.exists() and removed_pairs(character, read_pairs(version.folder)):
            discard(version)


def discard(version: Version) -> None:
    with transaction.atomic():
        # It may have been rolled back to meanwhile.
        lock_character(version.character)
        deleted, _ = Version.objects.filter(pk=version.pk, live_as=None).delete()
    if deleted:
        shutil.rmtree(version.folder, ignore_errors=True)

"""Publishing, rolling back and pruning versions."""

from contextlib import suppress
from datetime import timedelta

from django.core.files.storage import storages
from django.db import transaction
from django.utils import timezone

from chatbots.engine.bundle import PAIRS_FILE, parse_pairs
from chatbots.engine.errors import EngineError
from chatbots.models import ASSETS, BUNDLES, RANKER, Starter, StoredFolder, Version
from chatbots.queries.pairs import removed_pairs
from chatbots.queries.versions import is_held, passed_versions, versions_of
from chatbots.stored_folders import Folder, bundle_name, fetch_bundle
from roleplay.actions.changes import lock_character
from roleplay.locks import site_lock
from roleplay.models import Character, Job, JobState

KEPT_VERSIONS = 10
# A training in progress has no version to name its assets yet.
ASSET_GRACE = timedelta(days=1)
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


def look_for_damage() -> None:
    """A web process checks a version only as it loads it."""
    for version in Version.objects.filter(live_as__isnull=False, damage="").defer("emotions"):
        with suppress(EngineError):
            fetch_bundle(version)


def prune(character: Character, part: str) -> None:
    """Makes room for one more version."""
    with transaction.atomic():
        lock_character(character)
        versions = versions_of(character, part)
        newest = list(versions.values_list("pk", flat=True)[: KEPT_VERSIONS - 1])
        versions.filter(live_as=None).exclude(pk__in=newest).delete()
    delete_unnamed_bundles()
    delete_unused_assets()


def delete_unnamed_bundles() -> None:
    # In this order, since a bundle passes from its job to its version.
    stored = set(StoredFolder.objects.filter(kind=BUNDLES).values_list("name", flat=True))
    building = set(map(bundle_name, Job.objects.filter(state=JobState.RUNNING).exclude(claim=None)))
    for name in stored - building - set(Version.objects.values_list("bundle", flat=True)):
        Folder(BUNDLES, name).delete()


def delete_unused_assets() -> None:
    starts = Job.objects.filter(state=JobState.RUNNING).values_list("due_at", flat=True)
    unused = StoredFolder.objects.filter(
        kind=ASSETS, used_at__lt=min([timezone.now(), *starts]) - ASSET_GRACE
    )
    named = {name for names in Version.objects.values_list("assets", flat=True) for name in names}
    named |= set(Starter.objects.values_list("asset", flat=True))
    for name in set(unused.values_list("name", flat=True)) - named:
        with suppress(TimeoutError), site_lock(name, wait=False):
            if unused.filter(name=name).exists():
                Folder(ASSETS, name).delete()


def purge_removed_text() -> None:
    """Delete the bundles that hold a removed answer, once their successor has stood for a day."""
    for version in (
        Version.objects.filter(live_as=None).select_related("character").defer("emotions")
    ):
        successors = passed_versions(version.character, version.part).filter(
            number__gt=version.number, created_at__lt=timezone.now() - PURGE_AFTER
        )
        if successors.exists() and may_hold_removed_text(version):
            discard(version)
    delete_unnamed_bundles()


def may_hold_removed_text(version: Version) -> bool:
    try:
        with storages[BUNDLES].open(f"{version.bundle}/{PAIRS_FILE}") as file:
            pairs = parse_pairs(file.read())
    # Its other files hold text too, and no bot can be made of them.
    except (FileNotFoundError, ValueError):
        return True
    return bool(removed_pairs(version.character, pairs))


@transaction.atomic
def discard(version: Version) -> None:
    # It may have been rolled back to meanwhile.
    lock_character(version.character)
    Version.objects.filter(pk=version.pk, live_as=None).delete()

"""Like an import, a release is written in hidden batches, so it never holds up posting."""

import json
from datetime import timedelta
from tempfile import TemporaryFile

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count, Max
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from roleplay.actions.bulk_insert import insert_like
from roleplay.actions.changes import lock_character
from roleplay.exchange.dataset_card import dataset_card
from roleplay.exchange.release_file import SPLITS, checksum, checksum_list
from roleplay.exchange.selection import Selection
from roleplay.exchange.writing import FORMATS
from roleplay.models import Character, Origin, Release, ReleasedPair, Terms
from roleplay.queries.exports import exported_rows
from roleplay.queries.releases import release_rows
from roleplay.queries.terms import current_terms, default_terms
from roleplay.text.split import split_of

ABANDONED_AFTER = timedelta(days=1)
# Extended pairs hold another corpus's text, which the contribution terms do not cover.
RELEASED = Selection(approved_only=True, origin=Origin.values)
FROZEN = ("likes", "emotion", "emotion_by", "author", "follows")


def create_release(character: Character) -> Release:
    """Freezes every pair that the bot may say. Raises ValidationError if there is none."""
    unfinished = character.releases.filter(number=None)
    unfinished.filter(created_at__lt=timezone.now() - ABANDONED_AFTER).delete()
    release = character.releases.create()
    try:
        freeze_pairs(release)
        seal(release)
    except BaseException:
        unfinished.filter(pk=release.pk).delete()
        raise
    return release


def freeze_pairs(release: Release) -> None:
    sizes = dict.fromkeys(SPLITS, 0)
    # SQLite cannot write while it is still reading an older snapshot.
    with TemporaryFile("w+") as spool:
        for row in exported_rows(release.character, RELEASED):
            split = split_of(row.question)
            sizes[split] += 1
            frozen = [row.revision, split, *(getattr(row, name) for name in FROZEN)]
            print(json.dumps(frozen), file=spool)
        spool.seek(0)
        names = ("revision_id", "split", *FROZEN)
        insert_like(ReleasedPair(release=release), names, map(json.loads, spool))
    release.sizes = sizes
    if not release.size:
        raise ValidationError(_("There are no approved answers to release yet."))


def terms_in(release: Release) -> list[Terms]:
    """The versions that its authors accepted. Today's stands for posts made under none."""
    paths = ("revision__answer__terms_version", "revision__answer__question__terms_version")
    with translation.override(release.character.language):
        known = {
            terms.version: terms for terms in (default_terms(), *release.character.terms.all())
        }
    today = current_terms(release.character).version
    used = {
        today if version is None else version
        for versions in release.pairs.values_list(*paths).distinct()
        for version in versions
    }
    return [known[version] for version in sorted(used)]


def seal(release: Release) -> None:
    release.checksums = {
        split: checksum(FORMATS["jsonl"].write(release_rows(release, split)))
        for split in SPLITS
        if release.sizes[split]
    }
    release.sha256 = checksum([checksum_list(release.checksums)])
    terms = terms_in(release)
    origins = dict(release.pairs.values_list("revision__answer__origin").annotate(Count("pk")))
    with transaction.atomic():
        lock_character(release.character)
        last = release.character.releases.aggregate(last=Max("number"))["last"]
        release.number = (last or 0) + 1
        release.card = dataset_card(release, terms, origins)
        release.save()

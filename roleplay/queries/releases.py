from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from roleplay.exchange.release_file import write_release
from roleplay.exchange.rows import ExportedRow
from roleplay.models import Character, Release, ReleasedPair, Revision, Status
from roleplay.text.split import Split

# A question has no revisions, so editing it takes the released words away.
QUESTION_EDITED = Q(revision__answer__question__edited_at__gt=F("release__created_at"))


def finished_releases(character: Character) -> QuerySet[Release]:
    """Newest first."""
    return character.releases.filter(number__isnull=False).order_by("-number")


def is_removed(revision: str = "") -> Q:
    """For the revision at the end of a path."""
    return (
        Q(**{f"{revision}text": ""})
        | ~Q(**{f"{revision}answer__status": Status.VISIBLE})
        | ~Q(**{f"{revision}answer__question__status": Status.VISIBLE})
        | Q(**{f"{revision}answer__question__is_erased": True})
    )


def withdrawn_releases(character: Character) -> set[int]:
    """The primary keys of those that hold text which has since been hidden or deleted."""
    # Starts from the few touched revisions, so that it costs the same for any number of releases.
    touched = Revision.objects.filter(
        is_removed() | Q(answer__question__edited_at__isnull=False), character=character
    )
    pairs = ReleasedPair.objects.values_list("release", flat=True).distinct()
    return {
        *pairs.filter(is_removed("revision__") | QUESTION_EDITED, revision__in=touched),
        *pairs.filter(revision=None),
    }


def release_rows(release: Release, split: Split) -> Iterator[ExportedRow]:
    """The split as it was frozen, oldest first, less what has since been removed."""
    pairs = release.pairs.filter(split=split, revision__isnull=False)
    standing = pairs.exclude(is_removed("revision__") | QUESTION_EDITED).order_by("pk")
    for pair in standing.values(
        *("likes", "emotion", "emotion_by", "author", "follows", "revision"),
        question=F("revision__answer__question__text"),
        answer=F("revision__text"),
        answer_id=F("revision__answer"),
        time=F("revision__answer__created_at"),
        is_follow_up=F("revision__answer__question__is_follow_up"),
        origin=F("revision__answer__origin"),
    ).iterator():
        fields: dict[str, Any] = dict(pair)
        answer_id, time = fields.pop("answer_id"), fields.pop("time")
        yield ExportedRow(
            id=answer_id, created_at=time.isoformat(), extends=None, is_approved=True, **fields
        )


def release_archive(release: Release) -> Iterator[bytes]:
    if release.pk in withdrawn_releases(release.character):
        raise PermissionDenied(
            _("This release holds text that has since been removed. Make a new one.")
        )
    return write_release(release, lambda split: release_rows(release, split))

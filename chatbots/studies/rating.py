"""What a rater does. Nothing here reads which system gave a reply."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Count
from django.utils.translation import gettext as _

from chatbots.models import Criterion, ItemKind, Rater, RaterLink, Rating, Study
from chatbots.studies.queries import counted_raters, shown
from chatbots.studies.scales import SCALES, Scale
from roleplay.actions.changes import lock_character

MOST_RATERS = 200
ITEMS_PER_SHEET = 10


class Field(NamedTuple):
    name: str
    scale: Scale
    value: int | None


class Entry(NamedTuple):
    text: str
    fields: list[Field]


class Sheet(NamedTuple):
    # None when the entries are texts to label, and when there are none.
    question: str | None
    entries: list[Entry]
    done: int
    total: int


class RaterProgress(NamedTuple):
    rater: Rater
    percent: int


def criteria_of(study: Study, kind: str) -> Sequence[Criterion]:
    if kind != ItemKind.REPLY:
        return [Criterion.EMOTION]
    return (
        [Criterion.GRADE] if study.is_graded else [Criterion.NATURALNESS, Criterion.CHARACTERNESS]
    )


def field_name(code: str, criterion: str) -> str:
    return f"{code}-{criterion}"


@transaction.atomic
def join(link: RaterLink, knowledge: str) -> Rater:
    study = link.study
    lock_character(study.character)
    if not study.links.filter(pk=link.pk).exists():
        raise ValidationError(_("This link has been revoked."))
    if counted_raters(study).count() >= MOST_RATERS:
        raise ValidationError(_("This study has all the raters that it can take."))
    return study.raters.create(link=link, knowledge=knowledge, number=study.raters.count() + 1)


def place(rater: Rater, name: str) -> bytes:
    """Sorts into a random order that is the rater's own, and the same when they come back."""
    return hashlib.sha256(f"{rater.shuffle} {name}".encode()).digest()


def next_sheet(rater: Rater) -> Sheet:
    """The unfinished replies to one question. Emotions come after all the questions."""
    study, words = rater.study, shown(rater.study)
    rated = rater.ratings.values_list("item", "criterion", "value")
    given = {(item, criterion): value for item, criterion, value in rated}
    waiting = defaultdict(list)
    for pk, kind, topic, code in study.items.values_list("pk", "kind", "topic", "code"):
        criteria = criteria_of(study, kind)
        if pk in words.texts and any((pk, each) not in given for each in criteria):
            waiting[topic if kind == ItemKind.REPLY else None].append((pk, code, criteria))
    total = len(words.texts)
    done = total - sum(map(len, waiting.values()))
    if not waiting:
        return Sheet(None, [], done, total)
    first = min(waiting, key=lambda topic: (topic is None, place(rater, str(topic))))
    items = sorted(waiting[first], key=lambda item: place(rater, item[1]))
    entries = [
        Entry(
            words.texts[pk],
            [
                Field(field_name(code, each), SCALES[each], given.get((pk, each)))
                for each in criteria
            ],
        )
        for pk, code, criteria in items[:ITEMS_PER_SHEET]
    ]
    return Sheet(words.questions[first] if first else None, entries, done, total)


def save_ratings(rater: Rater, sent: Mapping[str, Any]) -> None:
    """Keeps every valid choice, even of a sheet that is half done. Choosing again replaces it."""
    codes = {name.partition("-")[0] for name in sent if name.isascii() and name.isprintable()}
    ratings, is_valid = [], True
    for item in rater.study.items.filter(code__in=codes).order_by("pk"):
        for criterion in criteria_of(rater.study, item.kind):
            choice = sent.get(field_name(item.code, criterion))
            if choice and choice in map(str, SCALES[criterion].choices):
                ratings.append(Rating(rater=rater, item=item, criterion=criterion, value=choice))
            elif choice is not None:
                is_valid = False
    Rating.objects.bulk_create(
        ratings,
        update_conflicts=True,
        unique_fields=["rater", "item", "criterion"],
        update_fields=["value", "rated_at"],
    )
    if not is_valid:
        raise ValidationError(_("Choose one of the ratings shown."))


def raters_with_progress(study: Study) -> list[RaterProgress]:
    texts, kinds = shown(study).texts, dict(study.items.values_list("pk", "kind"))
    wanted = sum(len(criteria_of(study, kinds[pk])) for pk in texts) or 1
    ratings = Rating.objects.filter(rater__study=study).exclude(item__in=kinds.keys() - texts)
    given = dict(ratings.values_list("rater").annotate(Count("pk")))
    raters = study.raters.order_by("number")
    return [RaterProgress(rater, 100 * given.get(rater.pk, 0) // wanted) for rater in raters]

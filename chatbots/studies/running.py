"""What a researcher does to a study once it is set up."""

from collections import defaultdict
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from chatbots.engine.evaluation.graded import CUTOFF
from chatbots.models import ItemKind, Rater, RaterLink, Study, StudySystem, SystemKind
from chatbots.studies.pooling import Said, pool_replies, top_replies
from chatbots.studies.queries import JOB_KIND, counted_raters, shown
from roleplay.actions.changes import lock_character
from roleplay.exchange.reading import check_file_size, read_rows
from roleplay.jobs.requests import request_job
from roleplay.models import Revision
from roleplay.queries.posts import sayable_answers
from roleplay.text.keys import text_key

# With the site's own, each still has a letter of the alphabet.
MOST_OUTSIDE_SYSTEMS = 10
MOST_OUTSIDE_MEGABYTES = 10
MOST_OUTSIDE_ROWS = 50_000
MOST_LINKS = 200


def lock_systems(study: Study) -> None:
    """A system that came late would stand out, and be rated by fewer people."""
    lock_character(study.character)
    if counted_raters(study).exists():
        raise ValidationError(_("Raters have joined, so the systems can no longer change."))


def read_outside_replies(study: Study, path: Path) -> dict[int, list[Said]]:
    """By topic. Rows for other questions are passed over, so a file may cover the whole split."""
    check_file_size(path, MOST_OUTSIDE_MEGABYTES)
    topics = {text_key(text): pk for pk, text in shown(study).questions.items()}
    found = defaultdict(list)
    for row in read_rows(path, MOST_OUTSIDE_ROWS, study.character.language):
        if topic := topics.get(text_key(row.question)):
            found[topic].append(Said(row.answer))
    if not found:
        raise ValidationError(_("The file answers none of this study's questions."))
    tops = {topic: top_replies(replies, CUTOFF).values() for topic, replies in found.items()}
    # A system that retrieves from the release says fans' answers, which may be removed later.
    texts = {said.text for top in tops.values() for said in top}
    same = Revision.objects.filter(character=study.character, text__in=texts)
    standing = same.filter(current_of__in=sayable_answers(study.character))
    fans = dict(same.values_list("text", "pk")) | dict(standing.values_list("text", "pk"))
    return {topic: [Said(s.text, fans.get(s.text)) for s in top] for topic, top in tops.items()}


def add_outside_system(study: Study, name: str, path: Path, *, writes: bool = False) -> int:
    """Gives the number of questions that it answers."""
    replies = read_outside_replies(study, path)
    with transaction.atomic():
        lock_systems(study)
        systems = list(study.systems.all())
        if any(system.name.casefold() == name.casefold() for system in systems):
            raise ValidationError(_("This study already has a system of that name."))
        if sum(system.is_outside for system in systems) >= MOST_OUTSIDE_SYSTEMS:
            raise ValidationError(
                _("A study takes %(limit)d outside systems at most.")
                % {"limit": MOST_OUTSIDE_SYSTEMS}
            )
        kind = SystemKind.OUTSIDE_GENERATOR if writes else SystemKind.OUTSIDE
        pool_replies(study.systems.create(name=name, kind=kind), replies)
    return len(replies)


@transaction.atomic
def remove_outside_system(system: StudySystem) -> None:
    lock_systems(system.study)
    system.delete()
    system.study.items.filter(kind=ItemKind.REPLY, outputs=None).delete()


@transaction.atomic
def prepare_again(study: Study) -> None:
    if Study.objects.filter(pk=study.pk, prepared_at=None).update(error=""):
        request_job(study.character, JOB_KIND)


def make_link(study: Study, note: str = "") -> RaterLink:
    if study.links.count() >= MOST_LINKS:
        raise ValidationError(_("A study has %(limit)d links at most.") % {"limit": MOST_LINKS})
    return study.links.create(note=note)


@transaction.atomic
def revoke_link(link: RaterLink) -> None:
    lock_character(link.study.character)
    link.delete()


def set_excluded(rater: Rater, is_excluded: bool) -> None:
    Rater.objects.filter(pk=rater.pk).update(is_excluded=is_excluded)


def set_closed(study: Study, is_closed: bool) -> None:
    Study.objects.filter(pk=study.pk).update(is_closed=is_closed)


@transaction.atomic
def delete_study(study: Study) -> None:
    lock_character(study.character)
    study.delete()

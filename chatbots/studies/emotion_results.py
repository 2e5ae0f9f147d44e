"""Raters' emotion labels: the 2019 paper's Table 1, their kappa, and the labeller's accuracy."""

from statistics import fmean

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from chatbots.models import Criterion, ItemKind, Study
from chatbots.studies.comparing import values_by_item
from chatbots.studies.statistics import fleiss_kappa
from chatbots.studies.tables import Cell, Column, Figure, Table
from roleplay.models.posts import EMOTION_CHOICES
from roleplay.text.emotions import EMOTIONS


def share(flags: list[bool]) -> Figure:
    return Figure(fmean(flags) if flags else None, digits=3)


def emotion_tables(study: Study) -> list[Table]:
    """As in the paper's section 3, each rater's label counts, and no majority is taken."""
    labels = values_by_item(study, Criterion.EMOTION)
    items = [item for item in study.items.exclude(kind=ItemKind.REPLY) if item.pk in labels]
    if not items:
        return []
    groups = {
        _("Questions"): [item for item in items if item.kind == ItemKind.QUESTION],
        _("Answers"): [item for item in items if item.kind == ItemKind.ANSWER],
        pgettext("study", "All"): items,
    }
    shares: list[list[Cell]] = []
    agreement: list[list[Cell]] = []
    for name, group in groups.items():
        given = [(EMOTIONS[at], item.predicted_emotion) for item in group for at in labels[item.pk]]
        shares.append([name, *(share([pair[0] == e for pair in given]) for e in EMOTIONS)])
        kappa = Figure(fleiss_kappa(labels[item.pk] for item in group), digits=3)
        accuracy = share([label == predicted for label, predicted in given])
        agreement.append([name, Figure(len(given), digits=0), kappa, accuracy])
    texts = Column(_("Texts"))
    emotions = [Column(str(choice[1])) for choice in EMOTION_CHOICES]
    measures = [Column(_("Labels")), Column(_("Fleiss' kappa")), Column(_("Labeller's accuracy"))]
    return [
        Table("emotions", _("Feelings, as raters labelled them"), [texts, *emotions], shares),
        Table("agreement", _("Agreement on feelings"), [texts, *measures], agreement),
    ]

"""The 2018 paper's Tables 4 and 5, which are one table for each of its two characters."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from chatbots.models import Criterion, Knowledge, Study
from chatbots.studies.comparing import compared, lettered, ranked_items, values_by_item
from chatbots.studies.queries import counted_raters
from chatbots.studies.statistics import steel_dwass
from chatbots.studies.tables import Column, Table


def criterion_names() -> dict[str, str]:
    return {
        Criterion.NATURALNESS: pgettext("study", "Natural"),
        Criterion.CHARACTERNESS: pgettext("study", "Character"),
    }


def likert_table(study: Study) -> Table:
    systems, ranked = list(study.systems.all()), ranked_items(study)
    replies = [[top[0] for top in ranked[system.pk].values()] for system in systems]
    levels = {
        pgettext("study", "All"): list(Knowledge),
        pgettext("study", "High"): [Knowledge.WELL],
        pgettext("study", "Low"): [Knowledge.SOMEWHAT, Knowledge.HARDLY],
    }
    columns, figures = [Column(_("System"))], []
    for level, knowledge in levels.items():
        for criterion, name in criterion_names().items():
            given = values_by_item(study, criterion, rater__knowledge__in=knowledge)
            groups = [[value for item in own for value in given.get(item, ())] for own in replies]
            columns.append(Column(name, level))
            figures.append(compared(systems, groups, steel_dwass, digits=2))
    raters = counted_raters(study).filter(ratings__isnull=False).distinct()
    high, questions = raters.filter(knowledge=Knowledge.WELL).count(), study.topics.count()
    notes = [
        _("Raters: %(high)d High (know the character very well) and %(low)d Low.")
        % {"high": high, "low": raters.count() - high},
        _(
            "Means of the ratings, with 95 percent intervals. A letter marks a system that this "
            "one beats by the Steel-Dwass test: one for p < 0.05, two for p < 0.01. "
            "The best, apart from GOLD, is bold."
        ),
        *(
            _("%(name)s answered only %(count)d of %(all)d questions, and is rated on those.")
            % {"name": system.name, "count": len(own), "all": questions}
            for system, own in zip(systems, replies, strict=True)
            if len(own) < questions
        ),
    ]
    rows = list(zip(lettered(systems), *figures, strict=True))
    return Table(
        "ratings", _("Results for %(name)s") % {"name": study.character}, columns, rows, notes
    )

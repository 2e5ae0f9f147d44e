"""A study's tables, and each question's answers side by side."""

from collections.abc import Iterable
from statistics import fmean

from django.utils.translation import gettext as _

from chatbots.models import Study, StudyTopic
from chatbots.studies.comparing import ranked_items, values_by_item
from chatbots.studies.emotion_results import emotion_tables
from chatbots.studies.graded_results import final_grades, graded_tables
from chatbots.studies.likert_results import criterion_names, likert_table
from chatbots.studies.queries import shown
from chatbots.studies.tables import Cell, Column, Figure, Table


def result_tables(study: Study) -> list[Table]:
    protocol = graded_tables(study) if study.is_graded else [likert_table(study)]
    return [*protocol, *emotion_tables(study)]


def item_scores(study: Study) -> dict[str, dict[int, float]]:
    """By column heading, and then by item."""
    if study.is_graded:
        return {_("Grade"): dict(final_grades(study))}
    return {
        name: {pk: fmean(given) for pk, given in values_by_item(study, criterion).items()}
        for criterion, name in criterion_names().items()
    }


def side_by_side(study: Study, topics: Iterable[StudyTopic]) -> list[Table]:
    """One for each topic, like the 2018 paper's Tables 6 and 7."""
    systems, ranked, words = study.systems.all(), ranked_items(study), shown(study)
    scores, digits, removed = item_scores(study), 0 if study.is_graded else 2, _("(removed)")
    columns = [Column(_("System")), Column(_("Reply"), is_wide=True), *map(Column, scores)]
    tables = []
    for topic in topics:
        rows: list[list[Cell]] = [
            [
                f"{system.name} #{rank}" if study.is_graded else system.name,
                words.texts.get(item, removed),
                *(Figure(by_item.get(item), digits) for by_item in scores.values()),
            ]
            for system in systems
            for rank, item in enumerate(ranked[system.pk][topic.pk], start=1)
        ]
        question = words.questions.get(topic.pk, removed)
        tables.append(Table(f"question-{topic.number}", question, columns, rows))
    return tables


def stacked(tables: list[Table]) -> Table:
    """Those of `side_by_side` as one, for a spreadsheet."""
    columns = [Column(_("Question")), *(tables[0].columns if tables else ())]
    return Table("answers", "", columns, [[t.title, *row] for t in tables for row in t.rows])

"""The 2019 paper's Tables 3 and 4."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import median_low

from django.utils.translation import gettext as _

from chatbots.engine.evaluation.graded import MEASURES, paired_t_test
from chatbots.models import Criterion, ItemKind, Study, StudySystem
from chatbots.studies.comparing import compared, lettered, ranked_items, values_by_item
from chatbots.studies.queries import shown
from chatbots.studies.statistics import fleiss_kappa, paired_t_tests
from chatbots.studies.tables import Cell, Column, Figure, Table

# Measure -> a score for each judged question.
Scores = dict[str, list[float]]


def final_grades(study: Study) -> dict[int, int]:
    """By item. Between two grades, the median is the lower."""
    return {pk: median_low(given) for pk, given in values_by_item(study, Criterion.GRADE).items()}


def judged_pools(study: Study) -> dict[int, dict[int, int]]:
    """Topic -> item -> grade, for the topics whose whole pool is graded.

    A reply that was removed before anyone graded it is L0, as NTCIR takes unjudged replies.
    """
    grades, words = final_grades(study), shown(study)
    pools: dict[int, list[int]] = {pk: [] for pk in study.topics.values_list("pk", flat=True)}
    for item, topic in study.items.filter(kind=ItemKind.REPLY).values_list("pk", "topic"):
        pools[topic].append(item)
    return {
        topic: {item: grades.get(item, 0) for item in pool}
        for topic, pool in sorted(pools.items())
        if all(pk in grades or (topic in words.questions and pk not in words.texts) for pk in pool)
        if grades
    }


def scores_of(ranked: dict[int, list[int]], pools: dict[int, dict[int, int]]) -> Scores:
    lists = [
        ([pool[pk] for pk in ranked[topic]], [*pool.values()]) for topic, pool in pools.items()
    ]
    return {name: [measure(*each) for each in lists] for name, measure in MEASURES.items()}


def measures_table(
    name: str, title: str, systems: Sequence[StudySystem], scores: dict[int, Scores], note: str
) -> Table:
    figures = [
        compared(systems, [scores[s.pk][measure] for s in systems], paired_t_tests, digits=4)
        for measure in MEASURES
    ]
    diversities = [Figure(system.diversity, digits=4) for system in systems]
    legend = _(
        "Means over the questions, with 95 percent intervals. A letter marks a system that this "
        "one beats by a paired t-test: one for p < 0.05, two for p < 0.01. The best is bold."
    )
    columns = [Column(heading) for heading in (_("System"), *MEASURES, _("Diversity"))]
    rows = list(zip(lettered(systems), *figures, diversities, strict=True))
    return Table(name, title, columns, rows, [note, legend])


def t_test_table(groups: Sequence[Sequence[StudySystem]], scores: dict[int, Scores]) -> Table:
    rows: list[list[Cell]] = [
        [
            other.name,
            one.name,
            *(Figure(paired_t_test(scores[one.pk][m], scores[other.pk][m]), 4) for m in MEASURES),
        ]
        for systems in groups
        for one, other in combinations(systems, 2)
    ]
    columns = [Column(heading) for heading in (_("System"), _("Against"), *MEASURES)]
    note = _("Two-sided p, with no correction for the number of tests, as in the paper.")
    return Table("t-tests", _("Paired t-tests"), columns, rows, [note])


def graded_tables(study: Study) -> list[Table]:
    pools, ranked = judged_pools(study), ranked_items(study)
    by_writing = defaultdict(list)
    scores = {}
    for system in study.systems.all():
        by_writing[system.writes].append(system)
        scores[system.pk] = scores_of(ranked[system.pk], pools)
    kappa = Figure(fleiss_kappa(values_by_item(study, Criterion.GRADE).values()), digits=3)
    note = _("Questions fully graded: %(count)d of %(all)d. Fleiss' kappa: %(kappa)s.") % {
        "count": len(pools),
        "all": study.topics.count(),
        "kappa": kappa.text,
    }
    tables = [
        measures_table("generation", _("Generated replies"), by_writing[True], scores, note),
        measures_table("retrieval", _("Retrieved replies"), by_writing[False], scores, note),
        t_test_table(list(by_writing.values()), scores),
    ]
    return [table for table in tables if table.rows]

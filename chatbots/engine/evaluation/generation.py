"""The 2019 paper's comparisons: the emotions foreseen, the replies written, and their grades."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from chatbots.engine.emotion import relevance
from chatbots.engine.emotion.generating import Turn
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.evaluation.comparison import Case, System
from chatbots.engine.evaluation.graded import CUTOFF, MEASURES, diversity, paired_t_test
from chatbots.engine.evaluation.tables import aligned, mean
from chatbots.engine.messages import Request
from chatbots.engine.retrieval.query import Query
from roleplay.text.emotions import EMOTIONS

MOST_WRITTEN = 200


def generation_table(
    generator: Generator,
    methods: Sequence[str],
    cases: Sequence[Case],
    query: Callable[[Request], Query],
) -> str:
    """Log loss is against each answer's given emotion, or else the labeller's."""
    truth = [EMOTIONS.index(c.emotion or generator.labeller.label(c.answer)) for c in cases]
    asked = [Request(case.request.question) for case in cases]
    prior = np.tile(relevance.prior(generator.manifest.transitions), (len(cases), 1))
    rows = [("method", "emotion log loss", "distinct replies", "commonest", "diversity")]
    rows.append(("(label prior)", f"{relevance.log_loss(prior, truth):.3f}", "-", "-", "-"))
    for method in methods:
        foreseen = np.array([Turn(generator, method, query(each)).relevance for each in asked])
        replies = [
            Turn(generator, method, query(request)).reply()
            for request in list(dict.fromkeys(asked))[:MOST_WRITTEN]
        ]
        said = Counter(reply.answer for reply in replies)
        rows.append(
            (
                method,
                "-" if method == "nrm" else f"{relevance.log_loss(foreseen, truth):.3f}",
                f"{len(said) / len(replies):.1%}",
                f"{max(said.values()) / len(replies):.1%}",
                mean([diversity([each.answer for each in r.ranked]) for r in replies], ".3f"),
            )
        )
    return aligned(rows)


def graded_table(systems: Mapping[str, System], cases: Sequence[Case]) -> str:
    """Tables 3 and 4. p is a paired t-test against the first system; an ungraded reply is L0."""
    rows = [("method", *(h for name in MEASURES for h in (name, "p")), "diversity", "ungraded")]
    baseline: dict[str, list[float]] = {}
    for method, system in systems.items():
        row, lists = [method], []
        for case in cases:
            ranked = system(case.request).ranked[:CUTOFF]
            lists.append(([each.answer for each in ranked], case.grades))
        for name, measure in MEASURES.items():
            values = [
                measure([grades.get(text, 0) for text in texts], list(grades.values()))
                for texts, grades in lists
            ]
            p = paired_t_test(values, baseline.setdefault(name, values))
            row += [mean(values, ".4f"), "-" if p is None else f"{p:.3f}"]
        row.append(mean([diversity(texts) for texts, _ in lists], ".4f"))
        row.append(mean([text not in grades for texts, grades in lists for text in texts]))
        rows.append(tuple(row))
    return aligned(rows)

"""Our figures against independent implementations."""

import random
from itertools import combinations

import pytest
import scikit_posthocs
from pyNTCIREVAL import Labeler, metrics
from statsmodels.stats import inter_rater, weightstats

from chatbots.engine.evaluation.graded import nerr_at_10, ng_at_1, p_plus
from chatbots.studies.comparing import marks
from chatbots.studies.statistics import fleiss_kappa, interval, paired_t_tests, steel_dwass
from chatbots.studies.tables import latex_text


def test_the_metrics_are_ntcirs():
    rng = random.Random(0)
    for _ in range(500):
        judged = rng.choices(rng.choice([[0, 1], [0, 0, 1, 2], [0, 0, 0, 2]]), k=rng.randint(1, 30))
        run = rng.sample(range(len(judged)), rng.randint(1, min(10, len(judged))))
        ours = [f([judged[at] for at in run], judged) for f in (ng_at_1, nerr_at_10, p_plus)]
        labeler = Labeler(dict(enumerate(judged)))
        levels, gains = labeler.compute_per_level_doc_num(3), [1, 3]
        references = (
            metrics.MSnDCG(levels, gains, 1),
            metrics.nERR(levels, gains, 10),
            metrics.PPlusMeasure(levels, gains, 1),
        )
        theirs = [each.compute(labeler.label(run)) if any(judged) else 0 for each in references]
        assert ours == pytest.approx(theirs)


def test_steel_dwass_is_scikit_posthocs():
    rng = random.Random(1)
    groups = [rng.choices(range(1, 6), [5, 4, 3, 2 + at, 1 + 2 * at], k=60 + at) for at in range(5)]
    theirs, wins = scikit_posthocs.posthoc_dscf(groups).to_numpy(), steel_dwass(groups)
    assert len(wins) == 10 and wins[3, 0] < 0.01 < max(wins.values())
    assert wins == pytest.approx({pair: theirs[pair] for pair in wins})


def test_equal_and_missing_ratings_are_no_difference():
    wins = steel_dwass([[3] * 20, [3] * 20, [], [5] * 20])
    assert set(wins) == {(3, 0), (3, 1)}
    assert marks(wins, 3) == "aabb" and marks(wins, 0) == ""


def test_a_letter_is_doubled_below_one_percent():
    assert marks({(3, 0): 0.009, (3, 1): 0.049, (3, 2): 0.05, (4, 3): 0.0}, 3) == "aab"


def test_intervals_and_t_tests_are_statsmodels():
    rng = random.Random(2)
    groups = [[rng.random() + at / 8 for _ in range(25)] for at in range(3)]
    assert interval(groups[0]) == pytest.approx(weightstats.DescrStatsW(groups[0]).tconfint_mean())
    assert interval([4]) is None and interval([4, 4]) == (4, 4)
    wins = paired_t_tests(groups)
    for one, other in combinations(range(3), 2):
        gaps = [a - b for a, b in zip(groups[one], groups[other], strict=True)]
        t, p, _ = weightstats.DescrStatsW(gaps).ttest_mean()
        assert wins[(one, other) if t > 0 else (other, one)] == pytest.approx(p)
    assert paired_t_tests([[0.5, 1], [0.5, 1]]) == paired_t_tests([[], []]) == {}


def test_kappa_is_statsmodels():
    rng = random.Random(3)
    given = [[rng.choice([at % 3, at % 3, rng.randrange(3)]) for _ in "abcd"] for at in range(50)]
    theirs = inter_rater.fleiss_kappa(inter_rater.aggregate_raters(given)[0])
    assert fleiss_kappa(given) == pytest.approx(theirs)
    assert fleiss_kappa([*given, [2], []]) == pytest.approx(theirs)
    assert fleiss_kappa([[0, 0], [1, 1, 1]]) == 1
    assert fleiss_kappa([[1], [2]]) is fleiss_kappa([[1, 1], [1, 1]]) is None


def test_text_stays_text_in_latex():
    assert latex_text("\\input{x} 5% a_b\n\n^^5c & [猫]\x07") == (
        r"\textbackslash{}input\{x\} 5\% a\_b \textasciicircum{}\textasciicircum{}5c \& {[}猫{]}"
    )

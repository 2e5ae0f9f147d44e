import math

import numpy as np
import pytest

from chatbots.engine.emotion import relevance
from chatbots.engine.emotion.analysis import analyse, normalised_entropy
from chatbots.engine.evaluation import graded
from chatbots.engine.pairs import Pair

LABELS = {"Hi": "neutrality", "I won": "happiness", "Yay": "happiness", "Oh": "surprise"}


def test_entropy_runs_from_one_emotion_to_all_six():
    assert normalised_entropy([5, 0, 0, 0, 0, 0]) == normalised_entropy([0] * 6) == 0
    assert normalised_entropy([2] * 6) == pytest.approx(1)
    assert normalised_entropy([1, 1, 1, 0, 0, 0]) == pytest.approx(0.6131, abs=1e-4)


def test_an_authors_emotion_outranks_the_labellers_in_the_counts():
    pairs = [Pair("Hi", "Hi"), Pair("I won", "Yay"), Pair("I won!", "Oh", emotion="anger")]
    counted = analyse(pairs, LABELS.__getitem__)
    assert counted.questions == [1, 1, 0, 0, 0, 0] and counted.answers == [1, 1, 0, 0, 0, 1]
    assert counted.transitions[:2] == [[1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 1]]
    assert counted.mean_entropy == pytest.approx(math.log(2) / math.log(6))


def test_a_transition_row_leans_on_the_prior_when_it_has_few_pairs():
    counts = [[594, 0, 0, 0, 0, 0], [0, 400, 0, 0, 0, 0], *[[0] * 6] * 4]
    assert np.exp(relevance.prior(counts))[:3] == pytest.approx([0.595, 0.401, 0.001])
    assert np.exp(relevance.transition(counts, 1))[1] == pytest.approx((400 + 20 * 0.401) / 420)
    assert relevance.transition(counts, 5) == pytest.approx(relevance.prior(counts))


def test_an_estimator_is_trusted_as_far_as_it_is_right():
    even, sure = [[1] * 6] * 6, np.log(np.eye(6) * 0.94 + 0.01)
    assert relevance.best_trust(sure, range(6), even) == 1
    assert relevance.best_trust(sure, [1, 2, 3, 4, 5, 0], even) == 0
    assert 0 < relevance.best_trust(sure, [0, 1, 2, 4, 5, 3], even) < 1


def test_diversity_is_the_mean_share_of_unshared_grams():
    assert graded.diversity(["あいう", "あいう"]) == graded.diversity(["あ"]) == 0
    # あい, いう against あい, いえ share one of three; the third reply shares none.
    assert graded.diversity(["あいう", "あいえ", "かき"]) == pytest.approx((2 / 3 + 1 + 1) / 3)

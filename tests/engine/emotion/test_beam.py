from itertools import product

import numpy as np
import pytest
from scipy.special import log_softmax

from chatbots.engine.emotion.beam import beam_search, force, opening_with
from chatbots.engine.emotion.vocabulary import END

WORDS, START = (2, 3, 4), np.zeros((1, 4), np.float32)
RNG = np.random.default_rng(0)
TOKENS, EMOTIONS, OUTPUT = RNG.normal(size=(5, 4)), RNG.normal(size=(6, 4)), RNG.normal(size=(4, 5))


def step(previous, emotions, states):
    """A tiny recurrent model, whose next token depends on all that came before."""
    states = np.tanh(states[:, ::-1] + TOKENS[previous] + EMOTIONS[emotions])
    return log_softmax(states @ OUTPUT, 1).astype(np.float32), states


def exhaustive(emotion, longest):
    scores = {}
    for words in (each for n in range(1, longest) for each in product(WORDS, repeat=n)):
        tokens, state, total = (*words, END), START, 0.0
        for previous, token in zip((END, *words), tokens, strict=True):
            log_probabilities, state = step(np.array([previous]), np.array([emotion]), state)
            total += log_probabilities[0, token]
        scores[tokens] = total
    return scores


def test_a_wide_beam_finds_what_exhaustive_search_does():
    found = beam_search(step, START, [1, 4], width=200, longest=4)
    for emotion in (1, 4):
        scores = {each.tokens: each.log_likelihood for each in found if each.emotion == emotion}
        assert scores == pytest.approx(exhaustive(emotion, 4), abs=1e-5)


def test_a_narrow_beam_scores_truly_and_a_batch_equals_each_emotion_alone():
    together = beam_search(step, START, range(6), width=3, longest=6)
    alone = [each for e in range(6) for each in beam_search(step, START, [e], 3, 6)]
    assert len(together) > 6 and sorted(together) == sorted(alone)
    for each in together:
        assert each.log_likelihood == pytest.approx(exhaustive(each.emotion, 6)[each.tokens], 1e-5)


def test_a_model_that_loves_a_loop_or_silence_is_denied_both():
    def looping(previous, emotions, states):
        return np.tile(np.log([0.5, 0.2, 0.29, 0.005, 0.005]), (len(states), 1)), states

    assert [each.tokens for each in beam_search(looping, START, [0], 1, 20)] == [(2, 2, 2, END)]


def test_given_replies_score_as_searched_ones_do():
    scored = force(step, START, [1, 4], np.array([[2, 3, END], [4, END, 0]]))
    expected = [exhaustive(1, 3)[2, 3, END], exhaustive(4, 3)[4, END]]
    assert [each.log_likelihood for each in scored] == pytest.approx(expected)
    assert scored[1].mean_log_likelihood == pytest.approx(expected[1] / 2)


def test_a_given_opening_narrows_the_search_and_keeps_its_scores():
    found = beam_search(opening_with([4, 2], step), START, [1], width=200, longest=4)
    expected = {tokens: s for tokens, s in exhaustive(1, 4).items() if tokens[:2] == (4, 2)}
    assert {each.tokens: each.log_likelihood for each in found} == pytest.approx(expected, abs=1e-5)

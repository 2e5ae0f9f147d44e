import itertools
import random

import numpy as np
import pytest
import torch

from chatbots.engine.neural import seq2seq
from chatbots.engine.neural.muon import orthogonalised
from chatbots.engine.neural.seq2seq import Seq2Seq, Sizes
from chatbots.engine.neural.seq2seq_training import training_rows
from chatbots.engine.neural.subwords import Mark, encode, learn_subwords, padded, row
from chatbots.engine.pairs import Pair

TINY = Sizes(vocabulary=7, width=12, heads=3, hidden=10, layers=2)


@pytest.fixture
def model():
    torch.manual_seed(0)
    return Seq2Seq(TINY)


@torch.no_grad()
def token_scores(model, sources, targets):
    return model(torch.from_numpy(padded(sources)), torch.from_numpy(padded(targets)))


def test_the_next_token_has_a_proper_distribution(model):
    model.tokens.weight.data[Mark.PAD] = 0
    targets = [[5, token] for token in range(1, TINY.vocabulary)]
    total = token_scores(model, [[2, 4, 6]] * len(targets), targets)[:, 1].exp().sum()
    # What is missing from 1 is the padding token's share, which cannot be asked for.
    assert 0.8 < total < 1


def test_a_token_cannot_see_those_after_it(model):
    scores = token_scores(model, [[2, 4]] * 2, [[5, 6, 4], [5, 6, 1]])
    assert torch.equal(scores[0, :2], scores[1, :2])
    assert scores[0, 2] != scores[1, 2]


def test_padding_changes_no_score(model):
    alone = token_scores(model, [[2, 4]], [[5, 1]]).sum()
    beside_longer = token_scores(model, [[2, 4], [3, 4, 5, 6]], [[5, 1], [6, 6, 6, 1]])[0].sum()
    assert float(alone) == pytest.approx(float(beside_longer), abs=1e-5)


def test_a_pair_is_repeated_once_and_once_a_like_up_to_the_cap():
    tokenizer = learn_subwords(["abc"], 300)
    pairs = [Pair("a", "b"), Pair("a", "c", likes=3), Pair("b", "c", likes=900)]
    rows = training_rows(tokenizer, pairs, like_cap=50, rng=random.Random(0))
    for pair, times in zip(pairs, (1, 4, 50), strict=True):
        question, answer = encode(tokenizer, pair.question), encode(tokenizer, pair.answer)
        assert rows.count(row(Mark.TO_ANSWER, question, answer)) == times
        assert rows.count(row(Mark.TO_QUESTION, answer, question)) == times


@pytest.mark.parametrize("shape", [(5, 9), (9, 5)])
def test_muon_evens_out_singular_values(shape):
    torch.manual_seed(0)
    matrix = torch.randn(shape) * torch.arange(1, shape[1] + 1)
    assert all(0.6 < value < 1.3 for value in torch.linalg.svdvals(orthogonalised(matrix)))


def test_the_served_model_scores_like_the_trained_one(cat):
    translator, question = cat.parts.translator, "好きな食べ物は何？"
    answers = ["かつお節が大好きにゃ", "はい", "🐟" * 60]
    rows = [
        row(Mark.TO_ANSWER, encode(translator.tokenizer, question), encode(translator.tokenizer, a))
        for a in answers
    ]
    exact = token_scores(seq2seq.load(cat.parts.folder), *zip(*rows, strict=True)).sum(1)
    np.testing.assert_allclose(translator.forward(question, answers), exact, rtol=0.05, atol=0.3)


@pytest.mark.parametrize("language", ["ja", "en"])
def test_likes_alone_raise_an_answers_probability_and_swapping_them_swaps_it(make_bot, language):
    question, rivals, other = {
        "ja": ("好きな季節は？", ["夏が好きです", "冬が好きです"], ("名前は？", "ミケです")),
        "en": ("Favourite season?", ["I like summer", "I like winter"], ("Your name?", "Mike")),
    }[language]
    for likes in itertools.permutations([8, 0]):
        pairs = [Pair(question, text, likes=n) for text, n in zip(rivals, likes, strict=True)]
        bot = make_bot([*pairs, other], language, encoder="")
        scores = bot.parts.translator.forward(question, rivals)
        assert scores[likes.index(8)] > scores[likes.index(0)] + 0.5

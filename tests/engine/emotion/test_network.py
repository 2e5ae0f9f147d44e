import copy
import math
import random

import numpy as np
import pytest
import torch

from chatbots.engine.emotion import network_files
from chatbots.engine.emotion.beam import Hypothesis
from chatbots.engine.emotion.fitting import Row, fit, losses, new_model, optimisers
from chatbots.engine.emotion.generating import overall_score
from chatbots.engine.emotion.network import Decoder, Estimator, Reading
from chatbots.engine.emotion.presets import DEFAULT, PAPER, Preset, Sizes
from chatbots.engine.emotion.served import Decoding, ServedNetwork
from chatbots.engine.emotion.vocabulary import END, Vocabulary
from chatbots.engine.neural.optimise import Budget

ONES = Sizes(3, 1, 1, 1, 1, 1, 1, copies=False)
# Two words, whose forward and backward states are (1, 0.5) and (0, -1), and then padding.
READING = Reading(torch.tensor([[2, 1, 0]]), torch.tensor([[[1, 0.5], [0, -1], [9, 9]]]))
ROWS = [Row([4, 5, END], [6, 4, END], 1, True), Row([7, END], [8, END], 5, True)]


def filled(module, value):
    for parameter in module.parameters():
        parameter.data.fill_(value)
    return module


def test_equation_2_by_hand():
    estimator = filled(Estimator(ONES), 1)
    estimator.classes.weight.data = torch.tensor([[1.0, 0], [0, 1], *[[0, 0]] * 4])
    # e = tanh(1.5 + tanh 0.5), tanh(-1 + tanh 0.5) = 0.9613, -0.4914, so β = 0.8104, 0.1896.
    # z = (0.8104, 0.2156), and r = (e^0.8104, e^0.2156, 1, 1, 1, 1) / 7.4895.
    expected = [0.3003, 0.1656, *[0.1335] * 4]
    assert estimator(READING).exp()[0].tolist() == pytest.approx(expected, abs=2e-4)


def test_equation_4s_state_by_hand():
    decoder = filled(Decoder(ONES), 1)
    decoder.gru.bias_ih.data.zero_(), decoder.gru.bias_hh.data.zero_()
    first = decoder.first_state(READING)
    given = torch.tensor([[0.2, -0.7]])  # y and V
    state, seen = decoder.step(READING, decoder.attention.key(READING.states), first, given)
    # s0 = tanh 0.5 = 0.4621, so c is Eq. 2's z, and the inputs sum to x = 0.5260. Both gates are
    # σ(x + s0) = 0.7287, the candidate tanh(x + 0.7287 s0) = 0.6977, and s1 = 0.5260.
    assert first.item() == pytest.approx(0.4621, abs=1e-4)
    assert state.item() == pytest.approx(0.2713 * 0.6977 + 0.7287 * 0.4621, abs=2e-4)
    assert seen[0].tolist() == pytest.approx([0.2, -0.7, 0.8104, 0.2156, state.item()], abs=2e-4)


def test_equations_3_and_5_by_hand(make_model):
    # With no weights, six emotions and eleven tokens are equally likely; the rows have five tokens.
    estimation, generation = losses(filled(make_model(copies=False), 0), ROWS)
    assert estimation.item() == pytest.approx(2 * math.log(6))
    assert generation.item() == pytest.approx(5 * math.log(11))


def test_a_requested_emotion_does_not_teach_the_estimator(make_model):
    assert losses(make_model(), [ROWS[0]._replace(teaches_estimator=False)])[0] == 0


def test_equation_7_by_hand():
    parts = overall_score(0.25, math.log(0.5), Hypothesis(0, (4, 5, END), -6.0))
    assert sum(parts.values()) == pytest.approx(0.25 * -0.693147 + 0.75 * -2)


@pytest.mark.parametrize("copies", [True, False])
def test_next_tokens_sum_to_one_and_depend_on_the_emotion(make_model, copies):
    model, targets = make_model(copies), torch.arange(1, 11)[:, None]
    source = torch.tensor([[4, 5, 4, END]]).expand(10, -1)
    happy, angry = (model(source, targets, torch.full((10,), e))[1].exp() for e in (1, 5))
    # Padding, the eleventh token, has the rest.
    assert 0.85 < happy.sum() < 1
    assert not torch.allclose(happy, angry)


def test_padding_changes_nothing(make_model):
    model = make_model()
    apart = [sum(each) for each in zip(*(losses(model, [row]) for row in ROWS), strict=True)]
    assert torch.allclose(torch.stack(losses(model, ROWS)), torch.stack(apart), atol=1e-5)


def trains(loss, module):
    found = torch.autograd.grad(
        loss, list(module.parameters()), retain_graph=True, allow_unused=True
    )
    return any(gradient is not None and gradient.any() for gradient in found)


def test_both_losses_train_the_joint_models_encoder(make_model):
    model = make_model()
    estimation, generation = losses(model, ROWS)
    assert trains(estimation, model.encoder.gru) and trains(generation, model.encoder.gru)
    assert not trains(estimation, model.decoder) and not trains(generation, model.estimator)


def test_each_loss_trains_its_own_encoder_in_two_steps(make_model):
    model = make_model()
    model.estimator_encoder = copy.deepcopy(model.encoder)
    estimation, generation = losses(model, ROWS)
    assert trains(estimation, model.estimator_encoder) and not trains(estimation, model.encoder)
    assert trains(generation, model.encoder) and not trains(generation, model.estimator_encoder)


@pytest.mark.parametrize("weight", [0, 1])
def test_equation_6s_weight_decides_whether_the_decoder_learns(make_model, weight):
    model = make_model()
    preset = Preset("test", model.sizes, 1, generation_weight=weight, as_published=True)
    before = model.decoder.gru.weight_hh.clone()
    options = {"batch": 6, "rate": 1, "budget": Budget(2), "rng": random.Random(0)}
    fit(model, preset, ROWS, **options, progress=lambda done: None)
    assert torch.equal(model.decoder.gru.weight_hh, before) == (weight == 0)


def test_the_papers_preset():
    model = new_model(PAPER, Vocabulary.learn(["text"], 300))
    assert (model.decoder.gru.hidden_size, model.encoder.gru.hidden_size) == (512, 512)
    assert (model.encoder.words.embedding_dim, model.decoder.emotions.embedding_dim) == (200, 100)
    assert 0.09 < model.encoder.words.weight.abs().max() <= 0.1
    assert [type(each) for each in optimisers(model, PAPER, 1)] == [torch.optim.Adadelta]
    assert (PAPER.beam, PAPER.emotion_weight, PAPER.generation_weight) == (30, 0.5, 1)


@pytest.mark.parametrize("copies", [True, False])
def test_the_served_network_agrees_with_the_trained_one(make_model, tmp_path, copies):
    vocabulary = Vocabulary.learn(["猫が好き", "猫が好き"], DEFAULT.sizes.vocabulary)
    model = make_model(copies, len(vocabulary))
    network_files.export(model, tmp_path)
    question, answers, emotions = "猫は好き？", ["猫が好き", "いいえ、犬"], [1, 3]
    decoding = Decoding(ServedNetwork(tmp_path, vocabulary), question)
    for served, answer, emotion in zip(
        decoding.score(answers, emotions), answers, emotions, strict=True
    ):
        given = ([vocabulary.source(question)], [vocabulary.target(answer)], [emotion])
        estimate, likelihoods = model(*map(torch.tensor, given))
        assert served.log_likelihood == pytest.approx(likelihoods.sum().item(), rel=0.01)
        assert np.allclose(decoding.estimate, estimate[0].detach(), atol=0.02)


@pytest.mark.parametrize("text", ["そ、そんな…ありえませんわっ！～(＾ω＾)", "𠮷野家 🍚 OK", "ｱｲｳ"])
def test_any_text_is_spelled_back_as_typed(text):
    vocabulary = Vocabulary.learn(["別の文"], 300)
    assert vocabulary.text(vocabulary.ids(text)) == text

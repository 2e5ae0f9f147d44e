import numpy as np
import torch

from chatbots.engine.neural.encoder_difference import apply_tuning, save_tuning
from chatbots.engine.neural.sentence_model import SentenceModel, fetch_published
from chatbots.engine.settings import DEFAULT_ENCODER
from chatbots.engine.starter.folders import ENCODER, SHIPPED


def test_a_tuning_comes_back_within_its_rounding_and_only_on_its_own_model(tmp_path):
    torch.manual_seed(0)
    published = {"matrix": torch.randn(3, 128), "bias": torch.zeros(64)}
    change = 0.01 * torch.randn(3, 128)
    tuned = {"matrix": published["matrix"] + change, "bias": torch.zeros(64)}
    save_tuning(published, tuned, tmp_path)

    other = {"matrix": torch.ones(3, 128), "bias": torch.zeros(64)}
    assert not apply_tuning(other, tmp_path)
    assert other["matrix"].eq(1).all()

    assert apply_tuning(published, tmp_path)
    assert (published["matrix"] - tuned["matrix"]).abs().max() < change.abs().max() / 12
    assert published["bias"].eq(0).all()


@torch.no_grad()
def test_the_served_encoder_agrees_with_the_tuned_one_in_pytorch(cat):
    model = SentenceModel(fetch_published(DEFAULT_ENCODER))
    assert apply_tuning(model.tunable(), SHIPPED / ENCODER)
    texts = ["猫", "What did you have for lunch?", "你喜欢什么颜色？", "長い文。" * 100]
    served = cat.parts.encoder.encode(texts)
    for text, vector in zip(texts, served, strict=True):
        ids = torch.tensor([cat.parts.encoder.tokenizer.encode(text).ids])
        assert np.dot(model(ids, torch.ones_like(ids))[0].numpy(), vector) > 0.98

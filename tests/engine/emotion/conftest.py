import pytest
import torch

from chatbots.engine.emotion.network import ResponseModel
from chatbots.engine.emotion.presets import Sizes


@pytest.fixture
def make_model():
    """Every size differs, so that a swapped axis cannot pass."""

    def make(copies=True, vocabulary=11):
        torch.manual_seed(0)
        return ResponseModel(Sizes(vocabulary, 8, 3, 5, 9, 4, 12, copies))

    return make

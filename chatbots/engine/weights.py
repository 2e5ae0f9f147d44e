"""How much each signal counts in `best`, and when a reply is confident."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Literal

from chatbots.engine.starter.folders import SHIPPED

WEIGHTS_FILE = SHIPPED / "weights.json"

# What a bot is made of: a sentence encoder and a pre-trained seq2seq model, the encoder without
# one, or no encoder.
Make = Literal["pretrained", "encoder", "letters"]


@dataclass(frozen=True)
class Weights:
    signals: dict[str, float]
    # A logistic model of whether the reply is right. It includes "bias".
    confidence: dict[str, float]
    # A tiny character has no close runners-up, which must not make every match look good.
    least_runners_up: float


@cache
def starter_weights(make: Make) -> Weights:
    return Weights(**json.loads(WEIGHTS_FILE.read_bytes())[make])

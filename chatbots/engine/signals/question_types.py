"""Four logistic regressions over one set of features: the general type and three entity layers."""

import json
from collections.abc import Iterable
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

WEIGHTS, NAMES = "types.safetensors", "types.json"
GENERAL_TYPES = (
    "greeting",
    "statement",
    "request",
    "yes_no",
    "choice",
    "reason",
    "method",
    "opinion",
    "description",
    "preference",
    "activity",
    "thing",
    "person",
    "place",
    "time",
    "quantity",
)


class TypeClassifiers:
    def __init__(self, folder: Path) -> None:
        names = json.loads((folder / NAMES).read_text(encoding="utf-8"))
        tensors = load_file(folder / WEIGHTS)
        self.rows = {feature: row for row, feature in enumerate(names["features"])}
        self.classes: list[list[str]] = names["classes"]
        self.columns = list(pairwise([0, *accumulate(map(len, self.classes))]))
        # Each regression has its own int8 scale, which its argmax does not need.
        self.weights = tensors["weights"]  # (features, all classes)
        self.bias = tensors["bias"]

    def predict(self, features: Iterable[str]) -> list[str]:
        """Each regression's likeliest class. "" is a layer's "asks for no entity"."""
        rows = [self.rows[feature] for feature in features if feature in self.rows]
        logits = self.weights[rows].sum(axis=0, dtype=np.int32) + self.bias
        return [
            classes[logits[start:stop].argmax()]
            for classes, (start, stop) in zip(self.classes, self.columns, strict=True)
        ]

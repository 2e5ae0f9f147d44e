"""Fits the question classifiers and the center-word CRF, and writes what QuestionAnalyser reads."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pycrfsuite
from numpy.typing import NDArray
from safetensors.numpy import save
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from chatbots.engine.signals.center_words import MODEL
from chatbots.engine.signals.question_corpus import Example
from chatbots.engine.signals.question_features import center_features, focus, type_features
from chatbots.engine.signals.question_types import NAMES, WEIGHTS

MAX_FEATURES = 9000


def train_types(folder: Path, examples: Sequence[Example]) -> None:
    features = [type_features(e.words, focus(e.words)) for e in examples]
    counts: Counter[str] = Counter()
    for example, found in zip(examples, features, strict=True):
        counts.update(dict.fromkeys(found, round(example.weight)))
    # Word pairs would crowd out the rarer nouns that name an entity type.
    worth = {name: n / 4 if name.startswith("b=") else n for name, n in counts.items()}
    kept = sorted(worth, key=lambda name: (-worth[name], name))[:MAX_FEATURES]
    matrix = CountVectorizer(analyzer=list, vocabulary=kept, dtype=np.float32).transform(features)
    targets = [[e.general_type for e in examples]]
    targets += [[e.layers[n] if e.layers else None for e in examples] for n in range(3)]
    weights = np.array([e.weight for e in examples])
    classes, coefficients, biases = zip(*(fit(matrix, t, weights) for t in targets), strict=True)
    tensors = {
        "weights": np.ascontiguousarray(np.vstack(coefficients).T),
        "bias": np.concatenate(biases),
    }
    (folder / WEIGHTS).write_bytes(save(tensors))
    names = json.dumps({"classes": classes, "features": kept}, ensure_ascii=False)
    (folder / NAMES).write_text(names + "\n", encoding="utf-8")


def fit(
    matrix: Any, labels: Sequence[str | None], weights: NDArray[np.float64]
) -> tuple[list[str], NDArray[np.int8], NDArray[np.int32]]:
    """One multinomial regression, scaled to int8: classes, (classes, features), (classes,)."""
    rows = [row for row, label in enumerate(labels) if label is not None]
    model = LogisticRegression(C=0.5, tol=3e-4, max_iter=200)
    model.fit(matrix[rows], [labels[row] for row in rows], sample_weight=weights[rows])
    coefficients, bias = model.coef_, model.intercept_
    if len(model.classes_) == 2:  # scikit-learn keeps only the second class's row.
        coefficients, bias = np.vstack([-coefficients, coefficients]), np.hstack([-bias, bias])
    scale = 127 / np.abs(coefficients).max()
    return (
        model.classes_.tolist(),
        np.rint(coefficients * scale).astype(np.int8),
        np.rint(bias * scale).astype(np.int32),
    )


def train_centers(folder: Path, examples: Sequence[Example]) -> None:
    trainer = pycrfsuite.Trainer(params={"c1": 0.3, "c2": 0.1, "max_iterations": 80}, verbose=False)
    for example in examples:
        if example.centers is None:
            continue
        tags = ["O"] * len(example.words)
        for span in example.centers:
            tags[span.start : span.stop] = ["B"] + ["I"] * (len(span) - 1)
        features = pycrfsuite.ItemSequence(center_features(example.words, focus(example.words)))
        # CRFsuite's Python binding has no weight for a sequence.
        for _ in range(round(example.weight)):
            trainer.append(features, tags)
    trainer.train(str(folder / MODEL))


def train_questions(folder: Path, examples: Sequence[Example]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    train_types(folder, examples)
    train_centers(folder, examples)

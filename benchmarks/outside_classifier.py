"""An emotion classifier that shares no weights and no model-written text with the product's."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression

from benchmarks.scratch_site import read_lines
from chatbots.engine.neural.encoder import load_tokenizer
from chatbots.engine.neural.sentence_model import SentenceModel, fetch_published
from chatbots.engine.neural.sessions import batches_by_length
from chatbots.engine.settings import DEFAULT_ENCODER
from roleplay.text.emotions import EMOTIONS

FOR_EACH_EMOTION = 500


class OutsideClassifier:
    """Logistic regression on the published multilingual MiniLM, taught by GoEmotions alone."""

    def __init__(self, data: Path) -> None:
        published = fetch_published(DEFAULT_ENCODER)
        self.tokenizer, self.encoder = load_tokenizer(published), SentenceModel(published)
        rows = read_lines(data / "emotion/en-train.jsonl")
        rows = [
            r for e in EMOTIONS for r in [r for r in rows if r["emotion"] == e][:FOR_EACH_EMOTION]
        ]
        self.regression = LogisticRegression(C=10, max_iter=500).fit(
            self.vectors([row["text"] for row in rows]), [row["emotion"] for row in rows]
        )

    @torch.no_grad()
    def vectors(self, texts: Sequence[str]) -> np.ndarray:
        ids, found = [self.tokenizer.encode(text).ids for text in texts], {}
        for batch in batches_by_length([len(each) for each in ids], 64):
            given = torch.tensor([ids[at] for at in batch])
            found.update(
                zip(batch, self.encoder(given, torch.ones_like(given)).numpy(), strict=True)
            )
        return np.array([found[at] for at in range(len(texts))])

    def labels(self, texts: Sequence[str]) -> list[str]:
        return list(self.regression.predict(self.vectors(texts)))

"""The labeller's two networks."""

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, pad

from chatbots.engine.emotion.labeller import BUCKETS, CLASSES

FILTERS, WINDOWS = 128, (1, 2, 3)


class Classifier(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        # Added to the scores once trained, since rare emotions would otherwise never be named.
        self.register_buffer("lift", torch.zeros(CLASSES))
        # How much this network counts beside the other.
        self.register_buffer("say", torch.ones(1))

    def scores(self, tokens: Tensor) -> Tensor:  # (B, T, …) -> (B, classes)
        raise NotImplementedError

    def forward(self, tokens: Tensor) -> Tensor:
        return self.scores(tokens) * self.get_buffer("say") + self.get_buffer("lift")


def windows(vectors: Tensor, size: int) -> Tensor:  # (B, T, n) -> (B, T, size * n)
    """Each token beside those before it. As a product, a convolution is faster on a processor."""
    return torch.cat([pad(vectors, (0, 0, back, -back)) for back in range(size)], dim=2)


class KimCNN(Classifier):
    """Kim (2014): convolutions of several widths over token vectors, each max-pooled over time."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Linear(size * width, FILTERS) for size in WINDOWS)
        self.dropout = nn.Dropout(0.5)
        self.classes = nn.Linear(FILTERS * len(WINDOWS), CLASSES)

    def scores(self, tokens: Tensor) -> Tensor:
        is_token = tokens.abs().amax(2, keepdim=True) > 0
        pooled = [
            (filters(windows(tokens, size)) * is_token).max(1).values.relu()
            for size, filters in zip(WINDOWS, self.filters, strict=True)
        ]
        scores: Tensor = self.classes(self.dropout(torch.cat(pooled, dim=1)))
        return scores


class GramClassifier(Classifier):
    """Linear in hashed n-grams. It sees the endings and marks that token vectors smooth away."""

    def __init__(self) -> None:
        super().__init__()
        self.table = nn.Embedding.from_pretrained(torch.zeros(BUCKETS, CLASSES), freeze=False)
        self.dropout = nn.Dropout(0.3)
        self.bias = nn.Parameter(torch.zeros(CLASSES))

    def scores(self, tokens: Tensor) -> Tensor:
        weights = self.dropout(normalize((tokens > 0).float()))
        return torch.sum(self.table(tokens) * weights[:, :, None], dim=1) + self.bias

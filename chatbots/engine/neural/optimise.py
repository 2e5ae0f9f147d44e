"""The training loop that every model here shares."""

import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, normalize

from chatbots.engine.pairs import Pair, Progress

WARM_UP = 0.03

# Starts with the source's ids and the target's.
RowT = TypeVar("RowT", bound=tuple[Any, ...])


@dataclass(frozen=True)
class Budget:
    """Training ends at whichever limit comes first. Only `steps` alone is repeatable."""

    steps: int
    seconds: float = float("inf")

    def shares_done(self) -> Iterator[float]:
        start = time.monotonic()
        for step in range(self.steps):
            done = max((step + 0.5) / self.steps, (time.monotonic() - start) / self.seconds)
            if done >= 1:
                return
            yield done


def epochs_of(pairs: Sequence[Pair], batch: int, rng: random.Random) -> Iterator[Sequence[Pair]]:
    while True:
        epoch = rng.sample(pairs, len(pairs))
        yield from (epoch[start : start + batch] for start in range(0, len(epoch), batch))


def slices(rows: Sequence[RowT], size: int, rng: random.Random) -> Iterator[list[RowT]]:
    """Endless epochs in slices of like lengths, which need little padding."""
    while True:
        ordered = sorted(rows, key=lambda each: (len(each[1]) // 2, len(each[0]), rng.random()))
        epoch = [ordered[start : start + size] for start in range(0, len(ordered), size)]
        rng.shuffle(epoch)
        yield from epoch


def matching_loss(left: Tensor, right: Tensor, sharpness: float = 20.0) -> Tensor:
    """Row i of each side belongs with row i of the other; the other rows are its negatives."""
    scores = normalize(left) @ normalize(right).T * sharpness
    truth = torch.arange(len(scores))
    return (cross_entropy(scores, truth) + cross_entropy(scores.T, truth)) / 2


def optimise(
    optimisers: Sequence[torch.optim.Optimizer],
    next_losses: Callable[[], Iterable[Tensor]],
    budget: Budget,
    progress: Progress,
) -> int:
    """Warm up, decay linearly, and return the steps taken. A step sums `next_losses()`."""
    groups = [(group, group["lr"]) for each in optimisers for group in each.param_groups]
    parameters = [parameter for group, _ in groups for parameter in group["params"]]
    steps = 0
    for done in budget.shares_done():
        for group, peak in groups:
            group["lr"] = peak * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
        for loss in next_losses():
            torch.autograd.backward(loss)
        dense = [p for p in parameters if p.grad is not None and not p.grad.is_sparse]
        nn.utils.clip_grad_norm_(dense, 1.0)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        steps += 1
        progress(done)
    return steps

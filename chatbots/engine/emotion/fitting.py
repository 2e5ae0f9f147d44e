"""The losses of Eq. 3, 5 and 6, and the loop that lowers them."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import torch
from torch import Tensor

from chatbots.engine.emotion.network import ResponseModel
from chatbots.engine.emotion.presets import NO_EMOTION, Preset
from chatbots.engine.emotion.vocabulary import Vocabulary
from chatbots.engine.neural.muon import Muon
from chatbots.engine.neural.optimise import Budget, optimise, slices
from chatbots.engine.neural.subwords import padded
from chatbots.engine.pairs import Pair, Progress
from roleplay.text.emotions import EMOTIONS

SLICES_PER_STEP = 3


class Row(NamedTuple):
    source: list[int]
    target: list[int]
    emotion: int = NO_EMOTION
    # False where the emotion was asked for, and so says nothing of what the question calls for.
    teaches_estimator: bool = False

    @classmethod
    def of(cls, pair: Pair, vocabulary: Vocabulary, teaches_estimator: bool = False) -> "Row":
        source, target = vocabulary.source(pair.question), vocabulary.target(pair.answer)
        if not pair.emotion:
            return cls(source, target)
        return cls(source, target, EMOTIONS.index(pair.emotion), teaches_estimator)

    def without_emotion(self) -> "Row":
        return Row(self.source, self.target)


def new_model(preset: Preset, vocabulary: Vocabulary) -> ResponseModel:
    model = ResponseModel(replace(preset.sizes, vocabulary=len(vocabulary)))
    if preset.as_published:
        for name, parameter in model.named_parameters():
            # The layer norms are ours, and a gain near 0 would silence their layers.
            if "norm" not in name and "readout.1" not in name:
                torch.nn.init.uniform_(parameter, -0.1, 0.1)
    return model


def losses(model: ResponseModel, rows: Sequence[Row]) -> tuple[Tensor, Tensor]:
    """Minus Eq. 3 and minus Eq. 5, summed over `rows`."""
    device = model.encoder.words.weight.device
    sources, targets, emotions, teaching = (
        torch.as_tensor(column, device=device)
        for column in (
            padded([row.source for row in rows]),
            padded([row.target for row in rows]),
            [row.emotion for row in rows],
            [row.teaches_estimator for row in rows],
        )
    )
    estimates, likelihoods = model(sources, targets, emotions)
    return -estimates[teaching].gather(1, emotions[teaching, None]).sum(), -likelihoods.sum()


def optimisers(model: ResponseModel, preset: Preset, rate: float) -> list[torch.optim.Optimizer]:
    if preset.as_published:
        return [torch.optim.Adadelta(model.parameters(), rho=0.95)]
    matrices: list[torch.nn.Parameter] = []
    rest: list[torch.nn.Parameter] = []
    for name, parameter in model.named_parameters():
        is_inner = parameter.ndim == 2 and min(parameter.shape) > NO_EMOTION + 1
        (matrices if is_inner and "words" not in name else rest).append(parameter)
    return [Muon(matrices, rate), torch.optim.AdamW(rest, rate, (0.9, 0.98), fused=True)]


def fit(
    model: ResponseModel,
    preset: Preset,
    rows: Sequence[Row],
    *,
    batch: int,
    rate: float,
    budget: Budget,
    rng: random.Random,
    progress: Progress,
) -> int:
    """Eq. 6. A split model's two losses share no weight, so there it is section 4.1's two steps."""
    model.to("cuda" if torch.cuda.is_available() else "cpu")
    stream = slices(rows, batch // SLICES_PER_STEP, rng)
    tokens_per_step = batch * sum(len(row.target) for row in rows) / len(rows)

    def next_losses() -> Iterator[Tensor]:
        for part in islice(stream, SLICES_PER_STEP):
            estimation, generation = losses(model, part)
            yield (estimation + preset.generation_weight * generation) / tokens_per_step

    steps = optimise(optimisers(model, preset, rate), next_losses, budget, progress)
    model.cpu()
    return steps

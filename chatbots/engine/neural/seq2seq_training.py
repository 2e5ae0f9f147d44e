"""Pre-training the seq2seq model on a corpus, and adapting it to a character."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor

from chatbots.engine.neural import seq2seq
from chatbots.engine.neural.export import export_int8
from chatbots.engine.neural.muon import Muon
from chatbots.engine.neural.optimise import Budget, optimise, slices
from chatbots.engine.neural.seq2seq import Seq2Seq, ServedSeq2Seq, Sizes
from chatbots.engine.neural.subwords import (
    SUBWORDS_FILE,
    Mark,
    Row,
    encode,
    learn_subwords,
    padded,
    row,
    vocabulary_size,
)
from chatbots.engine.neural.translation import ONNX_FILE
from chatbots.engine.pairs import Pair, Progress

VOCABULARY = 6000
PRIOR_SHARE = 0.2
SLICES_PER_STEP = 4
PRETRAINING_BATCH = 256
ADAPTING_BATCH = 64
# A small character is worth several epochs, a large one only one.
MOST_EPOCHS, ROWS_WORTH_REPEATING, FEWEST_STEPS = 2, 8000, 12


def training_rows(
    tokenizer: Tokenizer, pairs: Sequence[Pair], like_cap: int, rng: random.Random
) -> list[Row]:
    """Each pair in both directions, repeated as often as its weight says (section 3.3)."""
    rows: list[Row] = []
    for pair in pairs:
        question, answer = encode(tokenizer, pair.question), encode(tokenizer, pair.answer)
        both = [row(Mark.TO_ANSWER, question, answer), row(Mark.TO_QUESTION, answer, question)]
        rows += both * pair.weight(like_cap)
        # The prior ignores likes, or dividing by it would cancel them.
        if rng.random() < PRIOR_SHARE:
            rows.append(row(Mark.TO_ANSWER, [], answer))
    return rows


def train(
    model: Seq2Seq,
    optimisers: Sequence[torch.optim.Optimizer],
    rows: Sequence[Row],
    batch: int,
    budget: Budget,
    rng: random.Random,
    progress: Progress,
) -> int:
    stream = slices(rows, batch // SLICES_PER_STEP, rng)
    tokens_per_step = batch * sum(len(target) for _, target in rows) / len(rows)

    def losses() -> Iterator[Tensor]:
        for part in islice(stream, SLICES_PER_STEP):
            sources, targets = (torch.from_numpy(padded(side)) for side in zip(*part, strict=True))
            yield -model(sources, targets).sum() / tokens_per_step

    return optimise(optimisers, losses, budget, progress)


def new_vocabulary(pairs: Sequence[Pair]) -> Tokenizer:
    return learn_subwords((t for pair in pairs for t in (pair.question, pair.answer)), VOCABULARY)


def optimisers_from_scratch(model: Seq2Seq) -> list[torch.optim.Optimizer]:
    layers = [*model.encoder.parameters(), *model.decoder.parameters()]
    matrices = [parameter for parameter in layers if parameter.ndim == 2]
    rest = [p for p in model.parameters() if not any(p is matrix for matrix in matrices)]
    return [Muon(matrices, 3e-3), torch.optim.AdamW(rest, 3e-3, (0.9, 0.98), fused=True)]


def save(model: Seq2Seq, tokenizer: Tokenizer, folder: Path) -> None:
    seq2seq.save(model, folder)
    tokenizer.save(str(folder / SUBWORDS_FILE), pretty=False)


def pretrain(
    pairs: Sequence[Pair],
    folder: Path,
    epochs: float,
    seconds: float,
    seed: int,
    progress: Progress,
) -> int:
    """Write starter weights into `folder`, and return the steps taken."""
    rng = random.Random(seed)
    torch.manual_seed(seed)
    tokenizer = new_vocabulary(pairs)
    # Fans mostly ask questions, so those count twice.
    rows = training_rows(tokenizer, [*pairs, *(p for p in pairs if p.asks)], 1, rng)
    model = Seq2Seq(Sizes(vocabulary_size(tokenizer)))
    budget = Budget(max(1, int(epochs * len(rows) / PRETRAINING_BATCH)), seconds)
    optimisers = optimisers_from_scratch(model)
    steps = train(model, optimisers, rows, PRETRAINING_BATCH, budget, rng, progress)
    save(model, tokenizer, folder)
    return steps


def adapt(
    start: Path | None,
    pairs: Sequence[Pair],
    folder: Path,
    *,
    epochs: float | None,
    like_cap: int,
    seed: int,
    progress: Progress,
) -> None:
    """Train the model in `start`, or a small new one, on `pairs`, and write it into `folder`."""
    rng = random.Random(seed)
    torch.manual_seed(seed)
    if start:
        tokenizer, model = Tokenizer.from_file(str(start / SUBWORDS_FILE)), seq2seq.load(start)
        optimisers: list[torch.optim.Optimizer] = [
            torch.optim.AdamW(model.parameters(), 4e-4, (0.9, 0.98), fused=True)
        ]
    else:
        tokenizer = new_vocabulary(pairs)
        model = Seq2Seq(Sizes(vocabulary_size(tokenizer), width=128, hidden=256))
        optimisers = optimisers_from_scratch(model)
    if pairs:
        # Likes decide what is drawn, and not for how long: a popular site trains no slower.
        epoch = (2 + PRIOR_SHARE) * len(pairs)
        epochs = epochs or max(1, min(MOST_EPOCHS, ROWS_WORTH_REPEATING / epoch))
        budget = Budget(max(FEWEST_STEPS, int(epochs * epoch / ADAPTING_BATCH)))
        rows = training_rows(tokenizer, pairs, like_cap, rng)
        train(model, optimisers, rows, ADAPTING_BATCH, budget, rng, progress)
    save(model, tokenizer, folder)
    example = {
        name: torch.ones(2, n, dtype=torch.long) for name, n in (("source", 3), ("target", 5))
    }
    export_int8(ServedSeq2Seq(model), example, folder / ONNX_FILE)

"""Pre-training the bag encoder on a corpus, and adapting it to a character."""

import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.functional import normalize

from chatbots.engine.neural.bag import KEYS_FILE, LAYERS_FILE, TABLE_FILE, Keys, bag_keys, rows_of
from chatbots.engine.neural.optimise import Budget, epochs_of, matching_loss, optimise
from chatbots.engine.pairs import Pair, Progress
from chatbots.engine.reading import Reader

VOCABULARY, WIDTH = 60_000, 256
BATCH, SHARPNESS, DROPOUT = 512, 12.0, 0.3
PRETRAINING_EPOCHS, ADAPTING_EPOCHS = 6, 3
# The table's learning rate, and the layers'.
PRETRAINING_RATES, ADAPTING_RATES = (0.08, 2e-3), (0.015, 5e-4)


class BagModel(nn.Module):
    """For training only, so words are always dropped at random."""

    def __init__(self, vocabulary: Keys) -> None:
        super().__init__()
        self.vocabulary = vocabulary
        self.table = nn.EmbeddingBag(len(vocabulary), WIDTH, mode="sum", sparse=True)
        self.table.weight.data *= 0.05
        self.sides = nn.ModuleDict(
            {
                side: nn.Sequential(
                    nn.Linear(WIDTH, WIDTH, bias=False),
                    nn.ReLU(),
                    nn.Linear(WIDTH, WIDTH, bias=False),
                )
                for side in ("question", "answer")
            }
        )

    def forward(self, bags: Sequence[np.ndarray], side: str) -> Tensor:  # -> (B, WIDTH)
        kept = [rows[np.random.random(len(rows)) >= DROPOUT] for rows in bags]
        offsets = torch.tensor([0, *map(len, kept[:-1])]).cumsum(0)
        vectors = (
            normalize(self.table(torch.from_numpy(np.concatenate(kept)), offsets)) * WIDTH**0.5
        )
        return normalize(vectors + self.sides[side](vectors))

    def save(self, folder: Path) -> None:
        """The table in 8 bits, with a step size for each row."""
        steps = self.table.weight.detach().abs().amax(1).clamp(min=1e-9) / 127
        table = (self.table.weight.detach() / steps[:, None]).round().to(torch.int8)
        np.save(folder / KEYS_FILE, self.vocabulary)
        np.save(folder / TABLE_FILE, table.numpy())
        save_file(self.sides.state_dict() | {"steps": steps}, folder / LAYERS_FILE)

    @classmethod
    def load(cls, folder: Path) -> "BagModel":
        model, layers = cls(np.load(folder / KEYS_FILE)), load_file(folder / LAYERS_FILE)
        table = torch.from_numpy(np.load(folder / TABLE_FILE))
        model.table.weight.data = table * layers.pop("steps")[:, None]
        model.sides.load_state_dict(layers)
        return model


def keys_by_text(pairs: Sequence[Pair], reader: Reader) -> dict[str, Keys]:
    texts = dict.fromkeys(text for pair in pairs for text in (pair.question, pair.answer))
    return {text: bag_keys(text, reader) for text in texts}


def train(
    model: BagModel,
    pairs: Sequence[Pair],
    keys: dict[str, Keys],
    epochs: int,
    rates: tuple[float, float],
    seed: int,
    progress: Progress,
) -> None:
    np.random.seed(seed)
    rows = {text: rows_of(each, model.vocabulary) for text, each in keys.items()}
    batches = epochs_of(pairs, BATCH, random.Random(seed))

    def losses() -> list[Tensor]:
        batch = next(batches)
        questions = model([rows[pair.question] for pair in batch], "question")
        answers = model([rows[pair.answer] for pair in batch], "answer")
        return [matching_loss(questions, answers, SHARPNESS)]

    optimisers = [
        # The floor keeps a rare word's first small gradient from moving it a whole step.
        torch.optim.Adagrad(model.table.parameters(), rates[0], initial_accumulator_value=1e-6),
        torch.optim.Adam(model.sides.parameters(), rates[1]),
    ]
    with torch.sparse.check_sparse_tensor_invariants(enable=False):
        optimise(optimisers, losses, Budget(epochs * len(pairs) // BATCH), progress)


def pretrain_bag(
    pairs: Sequence[Pair], reader: Reader, folder: Path, seed: int, progress: Progress
) -> None:
    torch.manual_seed(seed)
    keys = keys_by_text(pairs, reader)
    found, counts = np.unique(np.concatenate(list(keys.values())), return_counts=True)
    model = BagModel(np.sort(found[np.argsort(-counts, stable=True)[:VOCABULARY]]))
    # Fans mostly ask questions, so those count twice.
    weighted = [*pairs, *(pair for pair in pairs if pair.asks)]
    train(model, weighted, keys, PRETRAINING_EPOCHS, PRETRAINING_RATES, seed, progress)
    model.save(folder)


def adapt_bag(start: Path, pairs: Sequence[Pair], reader: Reader, folder: Path, seed: int) -> None:
    model = BagModel.load(start)
    train(
        model,
        pairs,
        keys_by_text(pairs, reader),
        ADAPTING_EPOCHS,
        ADAPTING_RATES,
        seed,
        lambda done: None,
    )
    model.save(folder)

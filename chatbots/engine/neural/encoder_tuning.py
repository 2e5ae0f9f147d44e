"""Tuning a published sentence encoder to match questions with answers, and with each other."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from chatbots.engine.neural.encoder import load_tokenizer
from chatbots.engine.neural.encoder_difference import save_tuning
from chatbots.engine.neural.optimise import Budget, epochs_of, matching_loss, optimise
from chatbots.engine.neural.sentence_model import SentenceModel, fetch_published
from chatbots.engine.neural.subwords import padded
from chatbots.engine.pairs import Pair, Progress
from chatbots.engine.starter.wordings import tuning_intents
from roleplay.text.languages import LANGUAGES

BATCH = 64
SLICE = 32
INTENT_BATCH = 40
RATE = 1.5e-4


def tune(
    name: str,
    corpus: Sequence[Pair],
    folder: Path,
    epochs: float,
    seconds: float,
    seed: int,
    progress: Progress,
) -> int:
    """Write the tuning of the encoder `name` into `folder`, and return the steps taken."""
    rng = random.Random(seed)
    published = fetch_published(name)
    model, tokenizer = SentenceModel(published), load_tokenizer(published)
    original = {key: value.detach().clone() for key, value in model.tunable().items()}
    pairs = [pair for pair in corpus if pair.asks] or corpus
    intents = {language: tuning_intents(language) for language in LANGUAGES}

    def vectors(texts: list[str]) -> Tensor:
        ids = [encoding.ids for encoding in tokenizer.encode_batch(texts)]
        by_length = torch.tensor([len(each) for each in ids]).argsort()
        parts = []
        for part in by_length.split(SLICE):
            chosen = [ids[index] for index in part]
            mask = padded([[1] * len(each) for each in chosen])
            parts.append(model(torch.from_numpy(padded(chosen)), torch.from_numpy(mask)))
        return torch.cat(parts)[by_length.argsort()]

    def pair_loss(batch: Sequence[Pair]) -> Tensor:
        texts = [pair.question for pair in batch] + [pair.answer for pair in batch]
        questions, answers = vectors(texts).chunk(2)
        return matching_loss(questions @ model.question_head, answers @ model.answer_head)

    def intent_loss() -> Tensor:
        chosen, language = (
            rng.sample(range(len(intents["ja"])), INTENT_BATCH),
            rng.choice(LANGUAGES),
        )
        # Pairs across languages let each one learn from the others' wordings.
        sides = (language, rng.choice([language, *LANGUAGES]))
        texts = [rng.choice(intents[side][at].wordings) for side in sides for at in chosen]
        one, other = vectors(texts).chunk(2)
        return matching_loss(one, other)

    batches = epochs_of(pairs, BATCH, rng)

    def losses() -> Iterator[Tensor]:
        yield pair_loss(next(batches))
        yield intent_loss()

    body = [parameter for parameter in model.body.parameters() if parameter.requires_grad]
    groups: list[dict[str, Any]] = [
        {"params": body},
        {"params": [model.question_head, model.answer_head], "lr": 3e-4},
    ]
    optimiser = torch.optim.AdamW(groups, RATE, weight_decay=0.0, fused=True)
    budget = Budget(max(1, int(epochs * len(pairs) / BATCH)), seconds)
    taken = optimise([optimiser], losses, budget, progress)
    save_tuning(original, model.tunable(), folder)
    return taken

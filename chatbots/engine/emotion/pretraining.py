"""Starter weights for the generator, from a corpus and the model-written emotional replies."""

import random
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch

from chatbots.engine import bundle
from chatbots.engine.emotion import network_files
from chatbots.engine.emotion.fitting import Row, fit, new_model
from chatbots.engine.emotion.labeller import Labeller
from chatbots.engine.emotion.presets import Preset
from chatbots.engine.emotion.vocabulary import Vocabulary
from chatbots.engine.neural.optimise import Budget
from chatbots.engine.pairs import Pair, Progress
from chatbots.engine.starter.written import written_pairs
from roleplay.text.emotions import EMOTIONS

BATCH, RATE = 384, 4e-3
# Longer replies cost the most to learn, and a small model never gets them right.
LONGEST = 24
LEAST_SURE_LABEL = 0.5
# Polite chat is seldom angry or disgusted, so written replies have to teach those.
WRITTEN_REPEATS = 5
# nrm learns from the rows whose emotion is withheld.
WITHHELD = 0.1
REHEARSED_FOR_EACH_EMOTION = 1500


def labelled(corpus: Sequence[Pair], labeller: Labeller) -> list[Pair]:
    """An answer that leaves the labeller in doubt gets no emotion."""
    # N-grams alone: the sentence encoder would take twenty minutes over a large corpus.
    shares = labeller.probabilities([pair.answer for pair in corpus], only="grams")
    return [
        pair._replace(emotion=EMOTIONS[row.argmax()] if row.max() >= LEAST_SURE_LABEL else None)
        for pair, row in zip(corpus, shares, strict=True)
    ]


def pretraining_rows(
    corpus: Sequence[Pair], written: Sequence[Pair], vocabulary: Vocabulary, rng: random.Random
) -> list[Row]:
    rows: list[Row] = []
    for pair in corpus:
        # Fans mostly ask questions, so those count twice.
        rows += [Row.of(pair, vocabulary, teaches_estimator=True)] * (1 + pair.asks)
    rows += [Row.of(pair, vocabulary) for pair in written] * WRITTEN_REPEATS
    short = [row for row in rows if len(row.target) <= LONGEST] or rows
    return [row.without_emotion() if rng.random() < WITHHELD else row for row in short]


def rehearsal_sample(corpus: Sequence[Pair], rng: random.Random) -> list[Pair]:
    groups = defaultdict(list)
    for pair in rng.sample(corpus, len(corpus)):
        groups[pair.emotion].append(pair)
    return [pair for e in EMOTIONS for pair in groups[e][:REHEARSED_FOR_EACH_EMOTION]]


def pretrain_generator(
    corpus: Sequence[Pair],
    language: str,
    labeller: Labeller,
    preset: Preset,
    folder: Path,
    epochs: float,
    seconds: float,
    seed: int,
    progress: Progress,
) -> None:
    """Write starter weights into `folder`, with the pairs that adapting will rehearse."""
    rng = random.Random(seed)
    torch.manual_seed(seed)
    corpus = labelled(corpus, labeller)
    whole, of_corpus = ([], []) if preset.as_published else written_pairs(language, corpus)
    written = whole + of_corpus
    texts = (text for pair in (*corpus, *written) for text in pair[:2])
    vocabulary = Vocabulary.learn(texts, preset.sizes.vocabulary)
    rows = pretraining_rows(corpus, written, vocabulary, rng)
    model = new_model(preset, vocabulary)
    budget = Budget(max(1, int(epochs * len(rows) / BATCH)), seconds)
    fit(model, preset, rows, batch=BATCH, rate=RATE, budget=budget, rng=rng, progress=progress)
    network_files.save(model, folder)
    vocabulary.save(folder)
    bundle.write_pairs(
        folder, [] if preset.as_published else whole or rehearsal_sample(corpus, rng)
    )

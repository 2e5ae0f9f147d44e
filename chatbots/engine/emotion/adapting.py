"""A character's pairs in, a generator's bundle out."""

import copy
import json
import random
import shutil
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import torch

from chatbots.engine import bundle, gathering
from chatbots.engine.assets import Assets, build_whole, fingerprint
from chatbots.engine.emotion import network_files, relevance
from chatbots.engine.emotion.analysis import analyse
from chatbots.engine.emotion.fitting import Row, fit, new_model
from chatbots.engine.emotion.generator_bundle import Generator, GeneratorManifest
from chatbots.engine.emotion.labeller import Labeller, Labelling
from chatbots.engine.emotion.presets import DEFAULT, Preset, lacks_for_generator
from chatbots.engine.emotion.served import Decoding, ServedNetwork
from chatbots.engine.emotion.vocabulary import Vocabulary
from chatbots.engine.errors import EngineError
from chatbots.engine.held_out import hold_out
from chatbots.engine.method_names import DEFAULT_GENERATOR
from chatbots.engine.neural.encoder import shared_encoder
from chatbots.engine.neural.optimise import Budget
from chatbots.engine.neural.sessions import ALL_CORES
from chatbots.engine.pairs import Pair, Progress, Report
from chatbots.engine.reading import Reader
from chatbots.engine.rules.voice import in_voice, learn_voice
from chatbots.engine.settings import Settings
from chatbots.engine.starter.folders import find_starter, generator_starter
from roleplay.text.emotions import EMOTIONS

BATCH = 96
ADAPTING_RATE, SCRATCH_RATE = 1.5e-3, 3e-3
ADAPTING_EPOCHS, SCRATCH_EPOCHS = 2, 6
# A small character's pairs are drawn more often, to make this many, within a limit of epochs.
WORTH_DRAWING, MOST_EPOCHS = 1500, 6
FEWEST_STEPS_FROM_SCRATCH = 60
# The starter's pairs, put into the character's voice. A few hundred answers alone would teach the
# voice only by wiping out the emotions and every other topic.
REHEARSED = 4500
# For a character too small to hold out pairs on which to measure it.
UNMEASURED_TRUST = 0.6
LABELLING_SHARE = 0.1


def train_generator(
    pairs: Sequence[Pair],
    folder: Path,
    settings: Settings,
    assets: Assets,
    *,
    networks: Collection[str] = (DEFAULT_GENERATOR,),
    preset: Preset = DEFAULT,
    labels: Mapping[str, str] | None = None,
    previous: Generator | None = None,
    report: Report = lambda stage, done: None,
) -> None:
    """Write a bundle into the new `folder`. `labels` are emotions already read in texts."""
    if lack := lacks_for_generator(settings, len(pairs), preset):
        raise EngineError(lack)
    run = GeneratorRun(pairs, settings, assets, preset, labels or {}, report)
    build_whole(folder, partial(run.write, names=sorted(networks), previous=previous))


class GeneratorRun:
    def __init__(
        self,
        pairs: Sequence[Pair],
        settings: Settings,
        assets: Assets,
        preset: Preset,
        known: Mapping[str, str],
        report: Report,
    ) -> None:
        report("preparing", 0)
        self.settings, self.preset, self.report = settings, preset, report
        self.starter = find_starter(
            generator_starter(settings.language, preset.name), settings.starters
        )
        kept, problem = gathering.keep_models(settings, assets)
        paths = assets.paths(kept)
        labeller = Labeller(paths["labeller"], shared_encoder(paths.get("encoder"), ALL_CORES))
        labels = Labelling(labeller, known).of(
            (text for pair in pairs for text in pair[:2]),
            lambda done: report("labelling", LABELLING_SHARE * done),
        )
        self.pairs = [pair._replace(emotion=pair.emotion or labels[pair.answer]) for pair in pairs]
        self.held_out = hold_out(self.pairs)
        self.manifest = GeneratorManifest(
            preset=preset.name,
            data_hash=fingerprint([], json.dumps(self.pairs)),
            settings=settings.recorded(),
            assets=kept,
            starter=fingerprint(self.starter.iterdir()) if self.starter else None,
            encoder_problem=problem,
            transitions=analyse(self.held_out.training, labels.__getitem__).transitions,
            networks={},
        )

    def write(self, folder: Path, names: Sequence[str], previous: Generator | None) -> None:
        bundle.write_pairs(folder, self.pairs)
        self.vocabulary.save(folder)
        trusts = {}
        if previous and replace(previous.manifest, networks={}) == self.manifest:
            trusts = {n: trust for n, trust in previous.manifest.networks.items() if n in names}
            for name in trusts:
                shutil.copytree(previous.folder / name, folder / name)
        missing = [name for name in names if name not in trusts]
        for at, name in enumerate(missing):
            self.write_network(folder / name, self.progress_of(at, len(missing)))
            trusts[name] = self.trust(ServedNetwork(folder / name, self.vocabulary))
        bundle.write_manifest(folder, replace(self.manifest, networks=trusts))

    def progress_of(self, at: int, count: int) -> Progress:
        share = (1 - LABELLING_SHARE) / count
        return lambda done: self.report("writing", LABELLING_SHARE + (at + done) * share)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        if self.starter:
            return Vocabulary.load(self.starter)
        texts = (text for pair in self.held_out.training for text in pair[:2])
        return Vocabulary.learn(texts, self.preset.sizes.vocabulary)

    @cached_property
    def rows(self) -> list[Row]:
        """Likes decide what is drawn, and not for how long: a popular site trains no slower."""
        pairs, rng = self.held_out.training, random.Random(self.settings.seed)
        weighted = [
            row
            for pair in pairs
            for row in [Row.of(pair, self.vocabulary, teaches_estimator=True)]
            * pair.weight(self.settings.like_cap)
        ]
        rng.shuffle(weighted)
        draws = max(SCRATCH_EPOCHS * len(pairs), FEWEST_STEPS_FROM_SCRATCH * BATCH)
        if self.starter:
            draws = max(ADAPTING_EPOCHS * len(pairs), min(WORTH_DRAWING, MOST_EPOCHS * len(pairs)))
        rehearsed = [Row.of(pair, self.vocabulary) for pair in self.rehearsal(rng)]
        return [*islice(cycle(weighted), draws), *rehearsed]

    def rehearsal(self, rng: random.Random) -> list[Pair]:
        pairs = bundle.read_pairs(self.starter) if self.starter else []
        reader = Reader(self.settings.language)
        voice = learn_voice([pair.answer for pair in self.pairs], reader.language, reader.words)
        voiced: Callable[[str], str] = partial(
            in_voice, voice=voice, language=reader.language, analyse=reader.words
        )
        chosen = rng.sample(pairs, min(REHEARSED, len(pairs)))
        return [pair._replace(answer=voiced(pair.answer)) for pair in chosen]

    def write_network(self, folder: Path, progress: Progress) -> None:
        torch.manual_seed(self.settings.seed)
        if self.starter:
            model, rate = network_files.load(self.starter), ADAPTING_RATE
        else:
            model, rate = new_model(self.preset, self.vocabulary), SCRATCH_RATE
        if folder.name == "enrg-split":
            model.estimator_encoder = copy.deepcopy(model.encoder)
        rows = [row.without_emotion() for row in self.rows] if folder.name == "nrm" else self.rows
        budget, rng = Budget(max(1, len(rows) // BATCH)), random.Random(self.settings.seed)
        fit(
            model,
            self.preset,
            rows,
            batch=BATCH,
            rate=rate,
            budget=budget,
            rng=rng,
            progress=progress,
        )
        folder.mkdir()
        network_files.export(model, folder)

    def trust(self, network: ServedNetwork) -> float:
        if self.preset.as_published:
            return 1.0
        if not (pairs := self.held_out.weighing):
            return UNMEASURED_TRUST
        estimates = np.array([Decoding(network, pair.question).estimate for pair in pairs])
        truth = [EMOTIONS.index(pair.emotion) for pair in pairs]
        return relevance.best_trust(estimates, truth, self.manifest.transitions)

"""Pairs in, bundle out."""

import json
import random
import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from chatbots.engine import bundle, gathering
from chatbots.engine.assets import Assets, build_whole, fingerprint
from chatbots.engine.bot import Bot
from chatbots.engine.bundle import Manifest
from chatbots.engine.emotion.labeller import Labeller, Labelling
from chatbots.engine.emotion.labeller_training import Example, build_labeller
from chatbots.engine.evaluation.weighing import reweighed
from chatbots.engine.held_out import hold_out
from chatbots.engine.neural.bag_training import adapt_bag
from chatbots.engine.neural.encoder import shared_encoder
from chatbots.engine.neural.seq2seq_training import adapt
from chatbots.engine.neural.sessions import ALL_CORES
from chatbots.engine.neural.translation import Translator
from chatbots.engine.pairs import Pair, Progress, Report
from chatbots.engine.parts import Parts, labeller_of, reader_for
from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.extension import ExtendedPairs
from chatbots.engine.retrieval.index import write_index
from chatbots.engine.retrieval.shelf import Shelf
from chatbots.engine.retrieval.vectors import Side, VectorTable
from chatbots.engine.rules.bot import write_rules
from chatbots.engine.rules.voice import learn_voice
from chatbots.engine.settings import Settings
from chatbots.engine.signals.entities import answer_entities
from chatbots.engine.signals.word_vector_sources import write_trained
from chatbots.engine.starter.folders import find_starter
from chatbots.engine.weights import Make, starter_weights

STAGES = {
    "preparing": (0.0, 0.08),
    "indexing": (0.08, 0.12),
    "entities": (0.12, 0.3),
    "questions": (0.3, 0.4),
    "answers": (0.4, 0.5),
    "seq2seq": (0.5, 0.9),
    "weighing": (0.9, 1.0),
}
# A smaller character trains afresh in seconds, which is better than drifting.
FEWEST_TO_CONTINUE = 1000
GROWTH_BEFORE_FULL_TRAINING = 1.5
# Old pairs mixed in for each changed one, so that the model does not forget them.
REPLAY = 2
# Answers with their author's emotion: how many it takes to teach the labeller, and the most read.
FEWEST_TAUGHT, MOST_TAUGHT = 50, 3000


def train(
    pairs: Sequence[Pair],
    folder: Path,
    settings: Settings,
    assets: Assets,
    *,
    previous: Bot | None = None,
    extended: ExtendedPairs | None = None,
    report: Report = lambda stage, done: None,
) -> None:
    """Write a bundle into the new `folder`, reusing what it can of the `previous` bot."""
    run = Run(pairs, settings, assets, previous.parts if previous else None, report)
    build_whole(folder, partial(run.write, extended=extended))


class Run:
    def __init__(
        self,
        pairs: Sequence[Pair],
        settings: Settings,
        assets: Assets,
        previous: Parts | None,
        report: Report,
    ) -> None:
        self.pairs, self.settings, self.assets = pairs, settings, assets
        self.previous, self.report = previous, report
        self.held_out = hold_out(pairs)
        self.answers = list(dict.fromkeys(pair.answer for pair in pairs))
        self.starter = find_starter(settings.language, settings.starters)

    def begin(self, stage: str) -> Progress:
        start, end = STAGES[stage]
        self.report(stage, start)
        return lambda done: self.report(stage, start + done * (end - start))

    def write(self, folder: Path, extended: ExtendedPairs | None) -> None:
        self.begin("preparing")
        manifest = self.prepare()
        reader = reader_for(self.settings.language, self.asset(manifest, "dictionary"))
        self.begin("indexing")
        manifest = self.write_text_parts(folder, manifest, reader, extended)
        self.write_entities(folder)
        last = self.model_to_continue(manifest)
        self.write_vectors_and_labels(folder, manifest, last)
        if last:
            self.write_models(folder, last.folder, self.changes_since(last), reader, epochs=1)
            manifest = replace(
                manifest,
                weights=last.manifest.weights,
                pairs_at_full_training=last.manifest.pairs_at_full_training,
            )
        else:
            self.write_models(folder, self.starter, self.held_out.training, reader, epochs=None)
            if self.held_out.weighing:
                self.begin("weighing")
                bot = Bot(Parts(folder, manifest, self.assets, ALL_CORES))
                weights = reweighed(bot, self.held_out.weighing, manifest.weights)
                manifest = replace(manifest, weights=weights)
        bundle.write_manifest(folder, manifest)

    def prepare(self) -> Manifest:
        kept, problem = gathering.keep_models(self.settings, self.assets)
        kept |= gathering.keep_language_assets(self.settings, self.assets)
        make: Make = "letters"
        if "encoder" in kept:
            make = "pretrained" if self.starter else "encoder"
        return Manifest(
            language=self.settings.language,
            weights=starter_weights(make),
            data_hash=fingerprint([], json.dumps(self.pairs)),
            settings=self.settings.recorded(),
            assets=kept,
            starter=fingerprint(self.starter.iterdir()) if self.starter else None,
            pairs_at_full_training=len(self.pairs),
            encoder_problem=problem,
        )

    def asset(self, manifest: Manifest, role: str) -> Path | None:
        return self.assets.folder / manifest.assets[role] if role in manifest.assets else None

    def write_text_parts(
        self, folder: Path, manifest: Manifest, reader: Reader, extended: ExtendedPairs | None
    ) -> Manifest:
        bundle.write_pairs(folder, self.pairs)
        write_index(folder / bundle.INDEX_FOLDER, Shelf(self.pairs).pairs, reader)
        voice = learn_voice(self.answers, reader.language, reader.words)
        properties = {"name": self.settings.name} if self.settings.name else {}
        write_rules(folder, reader.language, voice, self.settings.aiml_files, properties)
        if "word_vectors" not in manifest.assets:
            sentences = [reader.words(text) for pair in self.pairs for text in pair[:2]]
            (folder / bundle.WORD_VECTORS_FOLDER).mkdir()
            write_trained(folder / bundle.WORD_VECTORS_FOLDER, sentences, self.settings.seed)
        if not extended:
            return manifest
        name = gathering.keep_extended_index(extended, reader, self.assets)
        return replace(manifest, assets=manifest.assets | {"extended": name})

    def write_entities(self, folder: Path) -> None:
        self.begin("entities")
        entities = {}
        if self.settings.language == "ja":
            known = self.previous.entities if self.previous else {}
            new = [answer for answer in self.answers if answer not in known]
            found = known | dict(zip(new, map(sorted, answer_entities(new)), strict=True))
            entities = {answer: found[answer] for answer in self.answers}
        bundle.write_json(folder / bundle.ENTITIES_FILE, entities)

    def labelling(self, folder: Path, manifest: Manifest, continued: Parts | None) -> Labelling:
        """The labeller learns from authors' own emotions whenever training starts afresh."""
        assets, own = self.assets.paths(manifest.assets), folder / bundle.LABELLER_FOLDER
        encoder = shared_encoder(assets.get("encoder"), ALL_CORES)
        taught = [Example(p.answer, p.emotion, is_chat=True) for p in self.pairs if p.emotion]
        last = self.previous
        if continued and continued.folder and (continued.folder / own.name).is_dir():
            shutil.copytree(continued.folder / own.name, own)
        elif not continued and len(taught) >= FEWEST_TAUGHT:
            own.mkdir()
            start, last = gathering.labeller_start(self.settings), None
            build_labeller(start, encoder, own, taught[-MOST_TAUGHT:], self.settings.seed)
        elif last and last.folder and labeller_of(last.folder, last.assets) != assets["labeller"]:
            last = None
        return Labelling(
            Labeller(labeller_of(folder, assets), encoder), last.labels if last else {}
        )

    def write_vectors_and_labels(
        self, folder: Path, manifest: Manifest, continued: Parts | None
    ) -> None:
        path, labelling = (
            self.asset(manifest, "encoder"),
            self.labelling(folder, manifest, continued),
        )
        last = self.previous
        reusable = last.folder if last and last.assets.get("encoder") == path else None
        questions = list(dict.fromkeys(pair.question for pair in self.pairs))
        sides: dict[Side, list[str]] = {"questions": questions, "answers": self.answers}
        for side, texts in sides.items():
            table = VectorTable(shared_encoder(path, ALL_CORES), side, reusable)
            table.write(folder, texts, self.begin(side), labelling.add)
        bundle.write_json(folder / bundle.LABELS_FILE, labelling.of([*questions, *self.answers]))

    def model_to_continue(self, manifest: Manifest) -> Parts | None:
        last = self.previous
        if not last or len(last.pairs) < FEWEST_TO_CONTINUE:
            return None
        old = last.manifest
        texts = {(pair.question, pair.answer) for pair in self.pairs}
        can_continue = (
            (old.settings, old.starter) == (manifest.settings, manifest.starter)
            and old.assets.get("encoder") == manifest.assets.get("encoder")
            and len(self.pairs) <= GROWTH_BEFORE_FULL_TRAINING * old.pairs_at_full_training
            # Removed text leaves the weights only when training starts over.
            and all((pair.question, pair.answer) in texts for pair in last.pairs)
        )
        return last if can_continue else None

    def changes_since(self, last: Parts) -> list[Pair]:
        pairs, learned = self.held_out.training, set(hold_out(last.pairs).training)
        # With every rival of a changed pair, so that a like moves probability between them.
        questions = {pair.question for pair in pairs if pair not in learned}
        changed = [pair for pair in pairs if pair.question in questions]
        rest = [pair for pair in pairs if pair.question not in questions]
        rng = random.Random(len(pairs) + self.settings.seed)
        return changed + rng.sample(rest, min(len(rest), REPLAY * len(changed)))

    def write_models(
        self,
        folder: Path,
        start: Path | None,
        pairs: Sequence[Pair],
        reader: Reader,
        epochs: float | None,
    ) -> None:
        cap, seed, progress = self.settings.like_cap, self.settings.seed, self.begin("seq2seq")
        adapt(start, pairs, folder, epochs=epochs, like_cap=cap, seed=seed, progress=progress)
        if start and self.starter:
            adapt_bag(start, pairs, reader, folder, seed)
        priors = Translator(folder, ALL_CORES).forward("", self.answers).tolist()
        bundle.write_json(folder / bundle.PRIORS_FILE, dict(zip(self.answers, priors, strict=True)))

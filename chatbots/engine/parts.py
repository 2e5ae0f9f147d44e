"""The parts of a bot, opened from its bundle and the assets that the bundle names."""

import json
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from chatbots.engine import bundle
from chatbots.engine.assets import Assets
from chatbots.engine.bundle import Manifest
from chatbots.engine.emotion.labeller import shared_labeller
from chatbots.engine.neural.bag import BagEncoder
from chatbots.engine.neural.encoder import shared_encoder
from chatbots.engine.neural.translation import Translator
from chatbots.engine.pairs import Pair
from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.index import Index
from chatbots.engine.retrieval.shelf import Shelf
from chatbots.engine.retrieval.vectors import VectorTable
from chatbots.engine.rules.bot import RuleBot
from chatbots.engine.signals.questions import QuestionAnalyser
from chatbots.engine.signals.word_vectors import WordVectors
from roleplay.text.words import INSTALLED_DICTIONARY

shared_analyser = lru_cache(maxsize=2)(QuestionAnalyser)


def reader_for(language: str, dictionary: Path | None) -> Reader:
    return Reader(language, dictionary / "system.dic" if dictionary else INSTALLED_DICTIONARY)


def labeller_of(folder: Path, assets: dict[str, Path]) -> Path:
    own = folder / bundle.LABELLER_FOLDER
    return own if own.is_dir() else assets["labeller"]


class Parts:
    """With no folder, those of a bot that has not been trained."""

    def __init__(
        self, folder: Path | None, manifest: Manifest, assets: Assets, threads: int
    ) -> None:
        self.folder, self.manifest, self.threads = folder, manifest, threads
        self.assets = assets.paths(manifest.assets)
        self.reader = reader_for(manifest.language, self.assets.get("dictionary"))
        self.pairs = bundle.read_pairs(folder) if folder else []
        self.shelf = Shelf(self.pairs)
        self.index = Index(folder and folder / bundle.INDEX_FOLDER)
        self.translator = Translator(folder, threads) if folder else None
        self.bag = BagEncoder(folder, self.reader) if folder and manifest.starter else None
        self.priors: dict[str, float] = self.read(bundle.PRIORS_FILE)
        self.entities: dict[str, list[str]] = self.read(bundle.ENTITIES_FILE)
        self.encoder = shared_encoder(self.assets.get("encoder"), threads)
        self.labels: dict[str, str] = self.read(bundle.LABELS_FILE)
        labeller = folder and labeller_of(folder, self.assets)
        self.labeller = shared_labeller(labeller, self.encoder) if labeller else None
        self.questions = VectorTable(self.encoder, "questions", folder)
        self.answers = VectorTable(self.encoder, "answers", folder)
        questions, extended = self.assets.get("questions"), self.assets.get("extended")
        self.analyser = shared_analyser(questions) if questions else None
        self.extended = Index(extended) if extended else None
        vectors = self.assets.get("word_vectors", folder and folder / bundle.WORD_VECTORS_FOLDER)
        self.word_vectors = WordVectors(vectors) if vectors else None
        self.rules = RuleBot(folder, self.reader.words) if folder else None

    def read(self, file: str) -> dict[str, Any]:
        return json.loads((self.folder / file).read_bytes()) if self.folder else {}

    def emotion_of(self, answer: str, source: Pair | None) -> str | None:
        """An author's choice outranks the labeller's, and an untrained bot has no labeller."""
        known = (source and source.emotion) or self.labels.get(answer)
        return known or (self.labeller.label(answer) if self.labeller else None)

    @cached_property
    def by_id(self) -> dict[int, Pair]:
        return {pair.id: pair for pair in self.shelf.pairs}

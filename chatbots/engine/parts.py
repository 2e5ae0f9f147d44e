"""The parts of a bot, opened from its bundle and the assets that the bundle names."""

import json
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from chatbots.engine import bundle
from chatbots.engine.assets import Assets
from chatbots.engine.bundle import Manifest
from chatbots.engine.errors import EngineError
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


class Parts:
    """With no folder, those of a bot that has not been trained. 0 threads uses every core."""

    def __init__(
        self, folder: Path | None, manifest: Manifest, assets: Assets, threads: int
    ) -> None:
        self.folder, self.manifest, self.threads = folder, manifest, threads
        self.assets = {role: assets.folder / name for role, name in manifest.assets.items()}
        if missing := [path.name for path in self.assets.values() if not path.is_dir()]:
            raise EngineError(f"The bot needs files that are gone: {', '.join(missing)}.")
        self.reader = reader_for(manifest.language, self.assets.get("dictionary"))
        self.pairs = bundle.read_pairs(folder) if folder else []
        self.shelf = Shelf(self.pairs)
        self.index = Index(folder and folder / bundle.INDEX_FOLDER)
        self.translator = Translator(folder, threads) if folder else None
        self.bag = BagEncoder(folder, self.reader) if folder and manifest.starter else None
        self.priors: dict[str, float] = self.read(bundle.PRIORS_FILE)
        self.entities: dict[str, list[str]] = self.read(bundle.ENTITIES_FILE)
        self.encoder = shared_encoder(self.assets.get("encoder"), threads)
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

    @cached_property
    def by_id(self) -> dict[int, Pair]:
        return {pair.id: pair for pair in self.shelf.pairs}

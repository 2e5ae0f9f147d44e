"""A trained generator on disk, and opened."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from chatbots.engine import bundle
from chatbots.engine.assets import Assets
from chatbots.engine.emotion.labeller import shared_labeller
from chatbots.engine.emotion.presets import PRESETS
from chatbots.engine.emotion.served import ServedNetwork
from chatbots.engine.emotion.vocabulary import Vocabulary
from chatbots.engine.neural.encoder import shared_encoder


@dataclass(frozen=True)
class GeneratorManifest:
    preset: str
    data_hash: str
    settings: dict[str, Any]
    # Role -> name among the shared assets: encoder, labeller.
    assets: dict[str, str]
    # The hash of the starter that training began from, if there was one.
    starter: str | None
    encoder_problem: str | None
    # Pairs, counted by their question's emotion and their answer's.
    transitions: list[list[int]]
    # Each network's folder, and how far its estimator is trusted over the prior.
    networks: dict[str, float]


class Generator:
    """Holds no state between replies, so threads can share one."""

    def __init__(self, folder: Path, assets: Assets) -> None:
        self.folder, self.manifest = folder, GeneratorManifest(**bundle.manifest_fields(folder))
        paths = assets.paths(self.manifest.assets)
        self.labeller = shared_labeller(paths["labeller"], shared_encoder(paths.get("encoder"), 1))
        self.preset, self.vocabulary = PRESETS[self.manifest.preset], Vocabulary.load(folder)
        self.pairs = bundle.read_pairs(folder)
        self.networks = {
            name: ServedNetwork(folder / name, self.vocabulary) for name in self.manifest.networks
        }

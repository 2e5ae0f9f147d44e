"""Putting in place the shared assets that a training run needs."""

import shutil
from functools import partial
from importlib.metadata import version
from pathlib import Path

from chatbots.engine.assets import Assets, fingerprint
from chatbots.engine.bundle import FORMAT
from chatbots.engine.emotion.labeller_training import build_labeller
from chatbots.engine.errors import EncoderUnavailableError
from chatbots.engine.neural.encoder import shared_encoder
from chatbots.engine.neural.sentence_model import build_encoder
from chatbots.engine.neural.sessions import ALL_CORES
from chatbots.engine.reading import Reader
from chatbots.engine.retrieval.extension import ExtendedPairs, write_extended_index
from chatbots.engine.settings import Settings
from chatbots.engine.signals.word_vector_sources import write_chive, write_from_file
from chatbots.engine.starter.folders import (
    ENCODER,
    QUESTIONS,
    SHIPPED,
    find_starter,
    labeller_starter,
)
from roleplay.text.words import INSTALLED_DICTIONARY


def keep_language_assets(settings: Settings, assets: Assets) -> dict[str, str]:
    """Copies of what packages ship, so that an upgrade cannot change a trained bot."""
    kept = {}
    if settings.word_vectors:
        name = f"word-vectors-{fingerprint([settings.word_vectors])}"
        kept["word_vectors"] = assets.keep(
            name, partial(write_from_file, path=settings.word_vectors)
        )
    elif settings.language == "ja":
        kept["word_vectors"] = assets.keep(f"chive-{version('ja-ginza')}", write_chive)
    if settings.language == "ja":
        kept["dictionary"] = assets.keep(
            f"sudachi-{version('SudachiDict-core')}", partial(shutil.copy, INSTALLED_DICTIONARY)
        )
        kept["questions"] = assets.keep(
            f"questions-{fingerprint((SHIPPED / QUESTIONS).iterdir())}",
            partial(shutil.copytree, SHIPPED / QUESTIONS, dirs_exist_ok=True),
        )
    return kept


def keep_encoder(settings: Settings, assets: Assets) -> str:
    """Downloads only the first time. Raises EncoderUnavailableError."""
    tuning = find_starter(ENCODER, settings.starters)
    files = [*(tuning.iterdir() if tuning else ()), *Path(settings.encoder).glob("*.safetensors")]
    name = f"encoder-{fingerprint(files, f'{settings.encoder} {FORMAT}')}"
    return assets.keep(name, partial(build_encoder, settings.encoder, tuning))


def labeller_start(settings: Settings) -> Path:
    name = labeller_starter(settings.language)
    return find_starter(name, settings.starters) or SHIPPED / name


def keep_models(settings: Settings, assets: Assets) -> tuple[dict[str, str], str | None]:
    """The encoder and the labeller that goes with it, and why a wanted encoder is not there."""
    kept, problem = {}, None
    try:
        if settings.encoder:
            kept["encoder"] = keep_encoder(settings, assets)
    except EncoderUnavailableError as error:
        problem = str(error)
    start, encoder = labeller_start(settings), assets.paths(kept).get("encoder")
    kept["labeller"] = assets.keep(
        f"labeller-{fingerprint(start.iterdir(), kept.get('encoder', ''))}",
        lambda folder: build_labeller(start, shared_encoder(encoder, ALL_CORES), folder),
    )
    return kept, problem


def keep_extended_index(extended: ExtendedPairs, reader: Reader, assets: Assets) -> str:
    name = f"extended-{fingerprint([], f'{extended.version} {reader.dictionary.parent.name}')}"
    return assets.keep(name, lambda folder: write_extended_index(folder, extended.rows(), reader))

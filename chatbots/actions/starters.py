"""Using and replacing the site's starter weights. This imports torch."""

import shutil
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from chatbots.engine import gathering
from chatbots.engine.assets import build_whole
from chatbots.engine.emotion.labeller import Labeller
from chatbots.engine.neural.encoder import shared_encoder
from chatbots.engine.settings import Settings
from chatbots.queries.engine import site_assets


def starter_labeller(language: str, warn: Callable[[str], None]) -> Labeller:
    chosen = Settings(language, encoder=settings.SENTENCE_ENCODER, starters=settings.STARTERS_DIR)
    kept, problem = gathering.keep_models(chosen, site_assets())
    if problem:
        warn(f"Going by spelling alone, without the sentence encoder: {problem}")
    paths = site_assets().paths(kept)
    return Labeller(paths["labeller"], shared_encoder(paths.get("encoder"), 1))


def replace_starter(name: str, build: Callable[[Path], None]) -> Path:
    """The old starter serves until the new one is whole."""
    target = Path(settings.STARTERS_DIR, name)
    draft = target.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    build_whole(draft, build)
    shutil.rmtree(target, ignore_errors=True)
    return draft.rename(target)

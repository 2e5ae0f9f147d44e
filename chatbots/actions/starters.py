"""Using and replacing the site's starter weights. This imports torch."""

import uuid
from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from chatbots.engine import gathering
from chatbots.engine.emotion.labeller import Labeller
from chatbots.engine.neural.encoder import shared_encoder
from chatbots.engine.settings import Settings
from chatbots.models import Starter
from chatbots.queries.engine import fetch_starters, site_assets


def starter_labeller(language: str, warn: Callable[[str], None]) -> Labeller:
    chosen = Settings(language, encoder=settings.SENTENCE_ENCODER, starters=fetch_starters())
    kept, problem = gathering.keep_models(chosen, site_assets())
    if problem:
        warn(f"Going by spelling alone, without the sentence encoder: {problem}")
    paths = site_assets().paths(kept)
    return Labeller(paths["labeller"], shared_encoder(paths.get("encoder"), 1))


def replace_starter(name: str, build: Callable[[Path], None]) -> Path:
    """The old starter serves until the new one is whole."""
    assets = site_assets()
    asset = assets.keep(f"starter-{name}-{uuid.uuid4().hex[:16]}", build)
    Starter.objects.update_or_create(name=name, defaults={"asset": asset})
    return assets.folder / asset

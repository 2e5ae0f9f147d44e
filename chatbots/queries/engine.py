"""The site's settings, in the engine's terms."""

from pathlib import Path

from django.conf import settings

from chatbots.engine.assets import Assets
from chatbots.engine.errors import EngineError
from chatbots.engine.settings import Settings
from chatbots.models import ASSETS, Starter
from chatbots.stored_folders import Folder, SiteAssets
from roleplay.models import Character


def site_assets() -> Assets:
    return SiteAssets(settings.SHARED_ASSETS_DIR)


def own_starters() -> dict[str, Path]:
    """Where each would be on this host. `fetch_starters` also puts them there."""
    return {each.name: Folder(ASSETS, each.asset).copy for each in Starter.objects.all()}


def fetch_starters() -> dict[str, Path]:
    folders = {each.name: Folder(ASSETS, each.asset) for each in Starter.objects.all()}
    for folder in folders.values():
        # `pretrain` may replace it while a training still reads it.
        folder.reserve()
    return {name: folder.fetch() for name, folder in folders.items()}


def engine_settings(character: Character, seed: int = 0) -> Settings:
    language = character.language
    vectors, aiml = settings.WORD_VECTORS[language], settings.AIML_FOLDERS[language]
    aiml_files = tuple(sorted(Path(aiml).glob("*.aiml"))) if aiml else ()
    if aiml and not aiml_files:
        raise EngineError(f"The AIML folder {aiml} holds no .aiml file.")
    if vectors and not Path(vectors).is_file():
        raise EngineError(f"The word vectors {vectors} are not a file.")
    return Settings(
        language=language,
        name=character.name,
        seed=seed,
        like_cap=settings.LIKE_CAP,
        encoder=settings.SENTENCE_ENCODER,
        word_vectors=Path(vectors) if vectors else None,
        aiml_files=aiml_files,
        starters=fetch_starters(),
    )

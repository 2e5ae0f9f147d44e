"""The model-written characters that a new site starts with."""

import json
from pathlib import Path

from django.conf import settings
from django.core.files import File
from django.db import transaction

from roleplay.actions.characters import create_character
from roleplay.actions.imports import import_rows
from roleplay.exchange.reading import read_import
from roleplay.models import Character, Origin

FOLDER = Path(__file__).parent


def load_demo_once() -> None:
    marker = settings.DATA_DIR / "demo-loaded"
    with transaction.atomic():
        if marker.exists() or Character.objects.exists():
            return
        for texts in json.loads((FOLDER / "characters.json").read_bytes()):
            with (FOLDER / f"{texts['slug']}.png").open("rb") as portrait:
                character = create_character(None, portrait=File(portrait), **texts)
            rows = read_import(FOLDER / f"{character.slug}.jsonl", character.language)
            import_rows(character, rows, Origin.DEMO)
    marker.touch()

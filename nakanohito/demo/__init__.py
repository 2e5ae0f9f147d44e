"""The model-written characters that a new site starts with."""

import json
from pathlib import Path

from django.core.files.base import ContentFile
from django.db import transaction

from roleplay.actions.characters import create_character, set_emotion_portraits
from roleplay.actions.imports import import_rows
from roleplay.actions.ready_questions import add_questions, ready_questions
from roleplay.exchange.reading import read_import
from roleplay.locks import site_lock
from roleplay.models import Character, DemoLoading, Origin
from roleplay.text.emotions import EMOTIONS

FOLDER = Path(__file__).parent


def face(slug: str, emotion: str) -> ContentFile[bytes]:
    return ContentFile((FOLDER / f"{slug}-{emotion}.png").read_bytes(), name=emotion)


def load_demo_once() -> None:
    with site_lock("demo"), transaction.atomic():
        if DemoLoading.objects.exists() or Character.objects.exists():
            return
        DemoLoading.objects.create()
        for texts in json.loads((FOLDER / "characters.json").read_bytes()):
            faces = {emotion: face(texts["slug"], emotion) for emotion in EMOTIONS}
            character = create_character(None, portrait=face(texts["slug"], "neutrality"), **texts)
            set_emotion_portraits(character, faces)
            rows = read_import(FOLDER / f"{character.slug}.jsonl", character.language)
            import_rows(character, rows, Origin.DEMO)
            add_questions(character, ready_questions(character.language))

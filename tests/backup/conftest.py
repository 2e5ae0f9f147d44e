"""`site` is this process's, with a row in every table. `elsewhere` runs commands on another."""

import io
import os
import shutil
import subprocess
import sys
import uuid
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import storages
from django.core.management import call_command
from django.db import models
from PIL import Image

from chatbots.models import BUNDLES, StoredFolder
from roleplay.actions.characters import set_emotion_portraits, update_character
from roleplay.actions.imports import import_rows
from roleplay.actions.likes import set_like
from roleplay.exchange.rows import Row
from roleplay.models import Upload

ROOT = Path(__file__).parents[2]
AWKWARD_TEXT = "\\N\t\r\n'\"%s\u2028😺"
# The first class that fits a field gives its value.
AWKWARD = {
    models.BooleanField: True,
    models.DateTimeField: datetime(2024, 2, 29, 23, 59, 59, 999_999, UTC),
    models.DateField: date(2024, 2, 29),
    models.FloatField: 0.1 + 0.2,
    models.BigIntegerField: 2**63 - 1,
    models.IntegerField: 7,
    models.UUIDField: uuid.UUID(int=2**127),
    models.JSONField: {"text": AWKWARD_TEXT, "list": [None, 1.5, {}]},
    models.BinaryField: bytes(range(256)),
    models.TextField: AWKWARD_TEXT,
    models.CharField: "猫",
}


def every_model():
    return apps.get_models(include_auto_created=True)


def some_row(model):
    """One that is there, or else one made up, so that a table added later is covered too."""
    if found := model._base_manager.first():
        return found
    values = {}
    for field in model._meta.concrete_fields:
        if field.is_relation:
            values[field.name] = some_row(field.related_model)
        elif not (field.generated or isinstance(field, models.AutoField)):
            values[field.name] = next(v for kind, v in AWKWARD.items() if isinstance(field, kind))
    return model._base_manager.bulk_create([model(**values)])[0]


def picture():
    Image.new("RGB", (8, 8), "pink").save(content := io.BytesIO(), "PNG")
    return ContentFile(content.getvalue(), name="face.png")


@pytest.fixture
def add_bundle():
    def add(name):
        files = {"weights": os.urandom(3000), "index/meta.json": b"{}", "empty": b""}
        for path, content in files.items():
            storages[BUNDLES].save(f"{name}/{path}", ContentFile(content))
        sizes = {path: len(content) for path, content in files.items()}
        StoredFolder.objects.create(kind=BUNDLES, name=name, files=sizes)

    return add


@pytest.fixture
def wipe(settings, transactional_db):
    """Leaves this process's site as a new one is."""

    def remove_files():
        for folder in (settings.MEDIA_ROOT, settings.BUNDLES_DIR):
            shutil.rmtree(folder, ignore_errors=True)

    def wipe():
        call_command("flush", interactive=False)
        remove_files()

    remove_files()
    yield wipe
    remove_files()


@pytest.fixture
def site(wipe, character, answer, bob, add_bundle):
    set_like(answer, bob, True)
    import_rows(character, [Row(AWKWARD_TEXT, "猫にゃ", likes=3, author="たま")])
    update_character(character, portrait=picture())
    set_emotion_portraits(character, {"anger": picture()})
    Upload.objects.create(character=character, file=ContentFile(b"q,a\n1,2\n", name="pairs.csv"))
    add_bundle("1/ranker/first")
    for model in every_model():
        some_row(model)


@pytest.fixture
def everything(settings):
    """Every row of every table, and every portrait, upload and bundle."""

    def read():
        rows = {m._meta.label: list(m._base_manager.order_by("pk").values()) for m in every_model()}
        paths = [*settings.MEDIA_ROOT.rglob("*"), *settings.BUNDLES_DIR.rglob("*")]
        return rows | {path: path.read_bytes() for path in paths if path.is_file()}

    return read


@pytest.fixture
def run():
    """Runs a command here, and gives what it says on standard error."""

    def command(*arguments):
        call_command(*map(str, arguments), stdout=io.StringIO(), stderr=(said := io.StringIO()))
        return said.getvalue()

    return command


@pytest.fixture
def archive(site, run, tmp_path):
    run("backup", tmp_path / "site.zip")
    return tmp_path / "site.zip"


@pytest.fixture
def elsewhere(tmp_path):
    own = {n: v for n, v in os.environ.items() if n not in ("DATABASE_URL", "SECRET_KEY")}
    own |= {
        "NAKANOHITO_DATA": str(tmp_path / "data"),
        "DJANGO_SETTINGS_MODULE": "nakanohito.settings",
    }

    def command(*arguments, given="", **environment):
        finished = subprocess.run(
            [sys.executable, "-m", "django", *map(str, arguments)],
            cwd=ROOT,
            env=own | environment,
            input=given,
            capture_output=True,
            text=True,
        )
        assert finished.returncode == 0, finished.stderr
        return finished

    return command


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """The environment of another site on either database."""
    if request.param == "sqlite":
        return {}
    return {"DATABASE_URL": request.getfixturevalue("postgres_url"), "SECRET_KEY": "another " * 8}

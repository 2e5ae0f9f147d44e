import io
import json
import shutil
import sys

import pytest
from django.core.management import call_command

from chatbots.actions import usage
from chatbots.actions.training import train_generator, train_ranker
from chatbots.engine.emotion import presets
from chatbots.engine.emotion.presets import Preset, Sizes
from chatbots.models import RANKER
from chatbots.queries.bots import generators, rankers
from chatbots.queries.versions import versions_of
from roleplay.actions.characters import create_character
from roleplay.actions.posts import ask_question, post_answer
from roleplay.actions.trust import establish
from roleplay.jobs.claims import claim
from roleplay.jobs.requests import waiting_job


@pytest.fixture(autouse=True)
def no_bots_left_over(settings):
    rankers.clear(), generators.clear(), usage.unsaved.clear()
    shutil.rmtree(settings.BUNDLES_DIR, ignore_errors=True)
    # The engine's tests cover the encoder, and these train faster without it.
    settings.SENTENCE_ENCODER = ""


@pytest.fixture
def moth(owner, alice, bob):
    """An English character, which trains quickest, with two established fans."""
    character = create_character(owner, slug="moth", name="Moth", language="en")
    establish(character, alice), establish(character, bob)
    return character


@pytest.fixture
def teach(moth, alice, bob):
    def post(question, answer, parent=None, emotion=""):
        asked, _ = ask_question(moth, bob, question, parent)
        return post_answer(asked, alice, answer, emotion)[0]

    return post


@pytest.fixture
def train(moth):
    """Runs the training job in this process, and gives the newest version."""

    def run(part=RANKER):
        (train_ranker if part == RANKER else train_generator)(claim(waiting_job(moth, part).pk))
        return versions_of(moth, part).first()

    return run


@pytest.fixture
def small(monkeypatch):
    """A network that learns a few pairs by heart in a second."""
    tiny = Preset("default", Sizes(400, 32, 8, 24, 48, 16, 40, copies=True), beam=8)
    monkeypatch.setitem(presets.PRESETS, "default", tiny)
    monkeypatch.setattr(presets, "FEWEST_PAIRS_ALONE", 3)
    monkeypatch.setattr("chatbots.engine.emotion.adapting.SCRATCH_RATE", 0.02)
    monkeypatch.setattr("chatbots.engine.emotion.adapting.BATCH", 12)


@pytest.fixture
def ask_bot(api):
    def ask(question, **more):
        response = api().post("/api/v1/characters/moth/reply/", {"question": question, **more})
        assert response.status_code == 200, response.content
        return response.json()

    return ask


@pytest.fixture
def command(monkeypatch):
    """Runs a command with `given` on standard input, and gives its standard output."""

    def run(*arguments, given=b""):
        if not isinstance(given, bytes):
            given = "".join(json.dumps(line) + "\n" for line in given).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(given)))
        output = io.StringIO()
        call_command(*map(str, arguments), stdout=output, stderr=io.StringIO())
        return output.getvalue()

    return run

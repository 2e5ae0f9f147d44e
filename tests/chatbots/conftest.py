import io
import json
import sys

import pytest
from django.core.management import call_command

from chatbots.actions.training import train_ranker
from chatbots.models import RANKER
from chatbots.queries.bots import slots
from chatbots.queries.versions import versions_of
from roleplay.actions.characters import create_character
from roleplay.actions.posts import ask_question, post_answer
from roleplay.jobs.claims import claim
from roleplay.jobs.requests import waiting_job


@pytest.fixture(autouse=True)
def no_bots_left_over(settings, tmp_path):
    slots.clear()
    settings.BUNDLES_DIR, settings.STARTERS_DIR = tmp_path / "bundles", tmp_path / "starters"
    # The engine's tests cover the encoder, and these train faster without it.
    settings.SENTENCE_ENCODER = ""


@pytest.fixture
def moth(owner):
    """An English character, which trains quickest."""
    return create_character(owner, slug="moth", name="Moth", language="en")


@pytest.fixture
def teach(moth, alice, bob):
    def post(question, answer, parent=None, emotion=""):
        asked, _ = ask_question(moth, bob, question, parent)
        return post_answer(asked, alice, answer, emotion)[0]

    return post


@pytest.fixture
def train(moth):
    """Runs the training job in this process, and gives the newest version."""

    def run():
        train_ranker(claim(waiting_job(moth, RANKER).pk))
        return versions_of(moth).first()

    return run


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

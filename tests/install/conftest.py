"""Sites as an operator runs them: real processes, reached over HTTP only."""

import os
import subprocess
import time
from contextlib import ExitStack

import pytest
import requests


class Fan(requests.Session):
    """A browser, which sends its origin and its CSRF token as the pages do."""

    def __init__(self, origin, certificate=True):
        super().__init__()
        self.origin, self.verify, self.trust_env = origin, certificate, False

    def request(self, method, path, **options):
        headers = {"Origin": self.origin, "X-CSRFToken": self.cookies.get("csrftoken")}
        options["headers"] = headers | options.get("headers", {})
        response = super().request(method, self.origin + path, timeout=120, **options)
        assert response.ok, (path, response.status_code, response.text[:500])
        return response

    def submit(self, path, **fields):
        self.get(path)
        return self.post(path, data=fields)

    def teach(self, slug, question, answer):
        api = f"/api/v1/characters/{slug}"
        asked = self.post(f"{api}/questions/", json={"text": question}).json()
        return self.post(f"{api}/questions/{asked['id']}/answers/", json={"text": answer}).json()

    def ask(self, slug, question):
        path = f"/api/v1/characters/{slug}/reply/"
        return self.post(path, json={"question": question}).json()["answer"]

    def learned_pairs(self, slug):
        bot = self.get(f"/api/v1/characters/{slug}/bot/").json()
        assert not bot["failure"]
        return bot["live"]["pairs"] if bot["live"] else 0


@pytest.fixture
def fan():
    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(Fan(*arguments))


@pytest.fixture
def wait_for():
    def wait(condition):
        deadline = time.monotonic() + 600
        while not (found := condition()):
            assert time.monotonic() < deadline, "timed out"
            time.sleep(0.5)
        return found

    return wait


@pytest.fixture
def bare_environment():
    """With none of the settings of the site that the tests themselves are."""
    ours = ("DATABASE_URL", "SECRET_KEY", "DJANGO_SETTINGS_MODULE", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if name not in ours}


@pytest.fixture
def start():
    """Starts a process, which is stopped after the test."""
    with ExitStack() as stack:

        def started(command, **options):
            process = stack.enter_context(subprocess.Popen(command, text=True, **options))
            stack.callback(process.terminate)
            return process

        yield started

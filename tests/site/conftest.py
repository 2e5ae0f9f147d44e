"""Whole sites, as real processes in a data folder of their own."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest

MANAGE = Path(__file__).parents[2] / "manage.py"


@pytest.fixture
def environment(tmp_path, settings):
    # Building the encoder once is enough for all tests.
    settings.SHARED_ASSETS_DIR.mkdir(exist_ok=True)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "assets").symlink_to(settings.SHARED_ASSETS_DIR)
    inherited = {name: value for name, value in os.environ.items() if name != "DATABASE_URL"}
    return inherited | {
        "NAKANOHITO_DATA": str(tmp_path / "data"),
        "NAKANOHITO_RETRAIN_SECONDS": "1",
    }


@pytest.fixture
def manage(environment):
    def run(*arguments, given=""):
        command = [sys.executable, MANAGE, *map(str, arguments)]
        return subprocess.run(command, env=environment, input=given, capture_output=True, text=True)

    return run


@pytest.fixture
def serve(environment):
    @contextmanager
    def serving(*arguments):
        command = [sys.executable, MANAGE, "serve", "--port", "0", *arguments]
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as process:
            try:
                address, admin_link = (
                    re.findall(r"http\S+", process.stdout.readline())[0] for _ in "12"
                )
                yield SimpleNamespace(process=process, address=address, admin_link=admin_link)
            finally:
                process.terminate()

    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(serving(*arguments))

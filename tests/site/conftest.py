"""Whole sites, as real processes in a data folder of their own, and phones that visit them."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.request import urlopen

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.utils import translation
from playwright.sync_api import expect, sync_playwright

MANAGE = Path(__file__).parents[2] / "manage.py"
CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
PHONE = {"width": 360, "height": 720}

expect.set_options(timeout=20_000)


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
                # The socket is open already, so this waits for the web server to start.
                urlopen(f"{address}healthz", timeout=180).close()
                yield SimpleNamespace(process=process, address=address, admin_link=admin_link)
            finally:
                process.terminate()

    with ExitStack() as stack:
        yield lambda *arguments: stack.enter_context(serving(*arguments))


@pytest.fixture
def visitor():
    """Each call opens another person's phone. A script or policy error fails the test."""
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("no Chromium on PATH: the browser test did not run")
    errors = []

    def note(said):
        # Refused forms come back with status 400, which the console reports too.
        if said.type == "error" and "status of 400" not in said.text:
            errors.append(said.text)

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def open_page(url, locale="en", **options):
            page = browser.new_page(viewport=PHONE, locale=locale, **options)
            page.on("pageerror", errors.append)
            page.on("console", note)
            page.goto(url)
            return page

        yield open_page
    assert errors == []


@pytest.fixture(params=[("ja", "light"), ("en", "dark")], ids="-".join)
def phone(request, live_server, web, visitor, monkeypatch):
    """`phone(path, user)` opens Django's test server. The test runs once in each language."""
    language, scheme = request.param
    # Playwright runs an event loop in this thread, beside which Django refuses to query.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")

    def open_as(path, user=None):
        cookies = [
            {"name": name, "value": cookie.value, "url": live_server.url}
            for name, cookie in web(user).cookies.items()
        ]
        page = visitor("about:blank", language, color_scheme=scheme, base_url=live_server.url)
        page.context.add_cookies(cookies)
        page.goto(path)
        return page

    with translation.override(language):
        yield open_as


@pytest.fixture
def check_page():
    """Fails on a serious axe-core finding, or on a page that is wider than the phone."""

    def check(page):
        page.wait_for_load_state()
        found = Axe().run(page).response["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], one["nodes"][0]["html"]) for one in serious] == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url

    return check

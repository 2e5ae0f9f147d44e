import json
import secrets
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from nakanohito.public_address import public_origin
from tests.services import free_port

MANAGE = Path(__file__).parents[2] / "manage.py"
URL = "https://fans.example.org"


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Fans.Example.org:443/", ("https", "fans.example.org")),
        ("http://[::1]:8443", ("http", "[::1]:8443")),
        ("https://猫.example:8443", ("https", "xn--z7x.example:8443")),
    ],
)
def test_the_address_is_spelled_as_browsers_spell_it(url, origin):
    assert public_origin(url) == origin


@pytest.mark.parametrize(
    "url",
    ["fans.example", "ftp://a.example", "https://", f"{URL}/fans", "https://a:b@c", "https://["],
)
def test_anything_else_is_refused(url):
    with pytest.raises(ImproperlyConfigured, match="such as https://"):
        public_origin(url)


@pytest.fixture
def environment(bare_environment, tmp_path):
    return bare_environment | {"NAKANOHITO_DATA": str(tmp_path), "NAKANOHITO_URL": URL}


def manage(environment, *arguments):
    command = [sys.executable, MANAGE, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def test_the_deployment_check_is_clean_with_the_one_setting(environment):
    checked = manage(environment, "check", "--deploy", "--fail-level=WARNING")
    assert checked.returncode == 0, checked.stderr


def test_a_shared_database_needs_a_shared_key(environment):
    refused = manage(environment | {"DATABASE_URL": "postgres://127.0.0.1/site"}, "check")
    assert refused.returncode == 1 and refused.stderr.startswith("With DATABASE_URL, also set")


def test_a_broken_database_address_is_one_message_without_its_password(environment):
    given = {"DATABASE_URL": "postgres://me:pass/word@127.0.0.1/site", "SECRET_KEY": "k" * 50}
    refused = manage(environment | given, "check")
    assert refused.stderr.startswith("DATABASE_URL") and "pass/" not in refused.stderr


def test_the_site_behind_a_proxy(environment, start):
    port = free_port()
    server = start(
        [sys.executable, MANAGE, "serve", "--only=web", f"--port={port}"],
        env=environment | {"NAKANOHITO_CHATS_PER_MINUTE": "1", "WEB_CONCURRENCY": "1"},
        stdout=subprocess.PIPE,
    )
    assert f"{URL}/" in server.stdout.readline()

    def send(method, path, body=None, **changed):
        headers = {"Host": "fans.example.org", "X-Forwarded-Proto": "https"}
        headers |= {name.replace("_", "-"): value for name, value in changed.items()}
        with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            response.text = response.read().decode()
        return response

    login = send("GET", "/accounts/login/")
    assert "Secure" in login.headers["Set-Cookie"]
    assert login.headers["Strict-Transport-Security"] == "max-age=31536000"
    plain = send("GET", "/c/quillby/?page=2", X_Forwarded_Proto="http")
    assert plain.headers["Location"] == f"{URL}/c/quillby/?page=2"
    assert send("GET", "/", Host="elsewhere.example").status == 400
    assert f'content="{URL}/c/quillby/' in send("GET", "/c/quillby/", Host="127.0.0.1:1").text
    assert send("GET", "/healthz", Host="web.internal", X_Forwarded_Proto="http").status == 200

    token = secrets.token_hex(16)
    for origin, status in [(URL, 302), ("https://elsewhere.example", 403)]:
        csrf = {"Origin": origin, "Cookie": f"csrftoken={token}", "X_CSRFToken": token}
        assert send("POST", "/i18n/setlang/", **csrf).status == status

    def chat(forwarded):
        path, body = "/api/v1/characters/quillby/reply/", json.dumps({"question": "Hello"})
        return send("POST", path, body, Content_Type="application/json", X_Forwarded_For=forwarded)

    # Only the last address is the proxy's word.
    addresses = ["192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1"]
    assert [chat(each).status for each in addresses] == [200, 200, 429]

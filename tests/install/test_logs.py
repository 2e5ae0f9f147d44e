import io
import logging
import re

import pytest
from django.urls import URLResolver, get_resolver

PRIVATE = "my cat is called Tama"


@pytest.fixture
def log():
    """What the site's own handler writes."""
    [handler] = [each for each in logging.getLogger().handlers if each.name == "stderr"]
    before = handler.setStream(written := io.StringIO())
    yield written
    handler.setStream(before)


def routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern).strip("^$")
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def test_a_crash_is_logged_with_its_place_but_not_the_chat(log, character, web, monkeypatch):
    def crash(bot, request, *more, **options):
        try:
            {}[request.question]
        except KeyError as error:
            raise ValueError(f"Cannot read {request.question}") from error

    monkeypatch.setattr("chatbots.engine.bot.Bot.reply", crash)
    client = web()
    client.raise_request_exception = False
    path = "/api/v1/characters/mike/reply/"
    assert client.post(path, {"question": PRIVATE}, "application/json").status_code == 500
    assert all(each in log.getvalue() for each in (path, "in crash", "KeyError", "ValueError"))
    assert "Tama" not in log.getvalue()


def test_no_route_shows_its_token(log):
    secret = re.compile(r"<\w+:(token|key)>|\(\?P<key>[^)]*\)")
    paths = [
        secret.sub("s3cr3t-t0ken", route)
        for route in routes(get_resolver().url_patterns)
        if secret.search(route)
    ]
    assert len(paths) >= 5
    for path in [*paths, "/accounts/google/login/callback/?code=s3cr3t"]:
        logging.getLogger("django.request").error("Internal Server Error: %s", path)
        logging.getLogger("gunicorn.error").error("Error handling request %s", path)
    assert log.getvalue().count("[hidden]") == 2 * (len(paths) + 1)
    assert "s3cr3t" not in log.getvalue()


def test_a_machine_s_failure_is_told_without_secrets(log, settings, monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://:hunter%402@127.0.0.1/0")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "open-sesame")
    logger = logging.getLogger("chatbots")
    logger.warning("%s", OSError(f"No space for hunter@2 open-sesame {settings.SECRET_KEY}"))
    logger.warning("%s", ValueError(PRIVATE))
    said = [line.partition("chatbots: ")[2] for line in log.getvalue().splitlines()]
    assert said == ["OSError: No space for [hidden] [hidden] [hidden]", "ValueError"]

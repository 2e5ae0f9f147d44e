"""Log lines with no secret and no fan's words in them."""

import copy
import logging
import os
import re
import traceback
from typing import Any
from urllib.parse import unquote, urlsplit

from django.conf import settings
from django.db import InterfaceError, OperationalError

from chatbots.engine.errors import EngineError

# These tell of the machine or of a bot's files. Any other may quote the text that caused it.
TELLING_ERRORS = (OSError, OperationalError, InterfaceError, EngineError, ImportError)
TELLING_PACKAGES = ("kombu.", "redis.")
# Whoever has one of these links is let in.
TOKEN_IN_PATH = re.compile(r"(/(?:setup|invite|rate/join|rate|reset/key|confirm-email)/)[^/\s]+")
QUERY = re.compile(r"(?<=[\w/])\?\S+")
SECRET_VARIABLE = re.compile(r"SECRET|PASSWORD|TOKEN")
# A shorter one would hide ordinary words, and is no secret.
SHORTEST_SECRET = 6
HIDDEN = "[hidden]"


def secrets() -> set[str]:
    found = {settings.SECRET_KEY}
    for name, value in os.environ.items():
        if SECRET_VARIABLE.search(name):
            found.add(value)
        elif name in ("DATABASE_URL", "REDIS_URL") and (password := urlsplit(value).password):
            found |= {password, unquote(password)}
    return {secret for secret in found if len(secret) >= SHORTEST_SECRET}


def described(error: BaseException) -> str:
    kind = type(error)
    if issubclass(kind, TELLING_ERRORS) or kind.__module__.startswith(TELLING_PACKAGES):
        return f"{kind.__name__}: {error}"
    return kind.__name__


class PrivateFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        record = copy.copy(record)
        # Another handler may have left the whole traceback there.
        record.exc_text = None
        if isinstance(record.args, tuple):
            record.args = tuple(
                described(each) if isinstance(each, BaseException) else each for each in record.args
            )
        line = QUERY.sub(f"?{HIDDEN}", TOKEN_IN_PATH.sub(rf"\1{HIDDEN}", super().format(record)))
        for secret in secrets():
            line = line.replace(secret, HIDDEN)
        return line

    def formatException(self, exc_info: Any) -> str:
        error, chain = exc_info[1], list[BaseException]()
        while error and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        return "\n".join(
            "".join(["Traceback:\n", *traceback.format_tb(each.__traceback__), described(each)])
            for each in reversed(chain)
        )

"""What a visitor is told when the disk is full, or the database or Redis is away."""

import errno
import sqlite3
import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from redis import RedisError

OUTAGES = (OperationalError, InterfaceError, sqlite3.OperationalError, RedisError)
POSTGRES_DISK_FULL = "53100"
RETRY_SECONDS = 60


def is_full_disk(error: BaseException | None) -> bool:
    return error is not None and (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
        or getattr(error, "sqlstate", None) == POSTGRES_DISK_FULL
        or is_full_disk(error.__cause__)
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it while handling the exception. Nothing here may use the database."""
    if is_full_disk(error := sys.exception()):
        cause = _("The site's disk is full, so nothing can be saved for now. Please try later.")
    elif isinstance(error, OUTAGES):
        cause = _("Part of the site is down for the moment. Please try again in a minute.")
    else:
        return defaults.server_error(request)
    response: HttpResponse
    if request.path.startswith("/api/v1/") or "HX-Request" in request.headers:
        response = JsonResponse({"detail": cause})
    else:
        response = HttpResponse(render_to_string("503.html", {"cause": cause}))
    response.status_code, response["Retry-After"] = HTTPStatus.SERVICE_UNAVAILABLE, RETRY_SECONDS
    return response

"""Rate limits. Each is one atomic counter in the cache, so it is exact across processes."""

import logging
from typing import TYPE_CHECKING, Any

from allauth.core.internal.ratelimit import get_ip
from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from rest_framework.throttling import BaseThrottle

if TYPE_CHECKING:
    from rest_framework.request import Request

# A counter lives this long from its first use.
WINDOW_SECONDS = 60

logger = logging.getLogger(__name__)


class TooFast(ValidationError):
    """A form shows it beside what was typed. Uncaught, it is status 429."""

    def __init__(self) -> None:
        super().__init__(_("That was too quick. Wait a minute, then try again."), code="too_fast")


def count_use(key: str) -> int:
    while True:
        try:
            count = cache.incr(key)
        except ValueError:
            if cache.add(key, 1, WINDOW_SECONDS):
                return 1
        else:
            if count == 1:
                # It expired between Redis's check and its increment, and would now last for ever.
                cache.touch(key, WINDOW_SECONDS)
            return count


def allow_for(who: str, scope: str, per_minute: int) -> bool:
    """Counts one use."""
    try:
        return count_use(f"limit:{scope}:{who}") <= per_minute
    except Exception as error:
        # A full disk or a restarting Redis must not silence the bot.
        logger.warning("A rate limit could not be counted: %s", error)
        return True


def allow(request: HttpRequest, scope: str) -> bool:
    """Counts one use of a key of `LIMITS_PER_MINUTE`, for the account or a guest's address."""
    user = request.user
    who = f"user:{user.pk}" if user.is_authenticated else f"address:{get_ip(request)}"
    return allow_for(who, scope, settings.LIMITS_PER_MINUTE[scope])


def enforce(request: HttpRequest, scope: str) -> None:
    if not allow(request, scope):
        raise TooFast


class TooFastMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooFast):
            return None
        response = render(request, "429.html", status=429)
        response["Retry-After"] = WINDOW_SECONDS
        return response


class ApiThrottle(BaseThrottle):
    scope = "api"

    def allow_request(self, request: "Request", view: Any) -> bool:
        return allow(request, self.scope)

    def wait(self) -> float:
        return WINDOW_SECONDS


class ChatThrottle(ApiThrottle):
    scope = "chat"

"""What every route of the OpenAI-compatible API does: keys, limits, JSON and errors."""

from collections.abc import Iterable
from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils import translation
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed, Throttled
from rest_framework.negotiation import BaseContentNegotiation
from rest_framework.parsers import BaseParser, JSONParser
from rest_framework.permissions import AllowAny
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from chatbots.actions.api_keys import record_use
from chatbots.api.openai.errors import error_response
from chatbots.models import ApiKey
from chatbots.queries.api_keys import working_key
from roleplay.limits import allow, allow_for
from roleplay.models import User

HEADERS = {
    "Cache-Control": "no-store",
    # For chat tools that run in a browser. Cookies count for nothing here, so any page may call.
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Headers": "Authorization, *",
    "Access-Control-Expose-Headers": "Retry-After",
}


class KeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiKey] | None:
        # A browser's preflight never carries the key.
        if request.method == "OPTIONS":
            return None
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            raise AuthenticationFailed(
                "Send a key as 'Authorization: Bearer KEY'. A character's owners and researchers "
                "make keys at /c/SLUG/api/.",
                "invalid_api_key",
            )
        if not (key := working_key(secret.strip())):
            raise AuthenticationFailed(
                "This key is wrong or revoked, or its holder has lost their role.",
                "invalid_api_key",
            )
        record_use(key)
        return key.holder, key


class KeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = KeyAuthentication
    name = "apiKey"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "For /v1/ only."}


class AlwaysJson(BaseContentNegotiation):
    """Streaming clients accept only text/event-stream, and `curl -d` calls its JSON a form."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return JSONParser()

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return next(iter(renderers)), "application/json"


class OpenAiView(APIView):
    authentication_classes: tuple[type[BaseAuthentication], ...] = (KeyAuthentication,)
    permission_classes = (AllowAny,)
    parser_classes = (JSONParser,)
    content_negotiation_class = AlwaysJson

    @property
    def key(self) -> ApiKey:
        return cast(ApiKey, self.request.auth)

    @property
    def default_response_headers(self) -> dict[str, str]:
        return super().default_response_headers | HEADERS

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        # These clients name no language, and would otherwise get the site's default.
        with translation.override("en"):
            return super().dispatch(request, *args, **kwargs)

    def check_throttles(self, request: Request) -> None:
        """The key's first, so that one runaway tool cannot use up its holder's other keys."""
        if not request.auth:
            return
        if not allow_for(f"key:{self.key.pk}", "chat", self.key.per_minute):
            limit = f"This key may make {self.key.per_minute}"
        elif not allow(request, "chat"):
            limit = f"One account's keys and chat may make {settings.LIMITS_PER_MINUTE['chat']}"
        else:
            return
        raise Throttled(detail=f"{limit} calls a minute.", code="rate_limit_exceeded")

    def handle_exception(self, exc: Exception) -> Response:
        return error_response(exc)

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)

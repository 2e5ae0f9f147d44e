"""Every failure, in the shape that OpenAI's clients read."""

import logging
from typing import Any

from django.core.exceptions import RequestDataTooBig
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response

from roleplay.limits import WINDOW_SECONDS

logger = logging.getLogger(__name__)

TYPES = {401: "authentication_error", 429: "rate_limit_error"}


class ErrorDetailSerializer(serializers.Serializer[Any]):
    message = serializers.CharField()
    type = serializers.CharField()
    param = serializers.CharField(allow_null=True)
    code = serializers.CharField()


class OpenAiErrorSerializer(serializers.Serializer[Any]):
    error = ErrorDetailSerializer()


class Unavailable(exceptions.APIException):
    status_code = status.HTTP_503_SERVICE_UNAVAILABLE
    default_code = "model_unavailable"


def first_problem(detail: Any, path: tuple[str, ...] = ()) -> tuple[Any, str | None]:
    """The first message in DRF's tree of them, and the parameter that it is about."""
    if isinstance(detail, dict):
        name, inner = next(iter(detail.items()))
        return first_problem(inner, path if name == "non_field_errors" else (*path, str(name)))
    if isinstance(detail, list):
        at, inner = next((at, inner) for at, inner in enumerate(detail) if inner)
        return first_problem(inner, (*path, str(at)) if isinstance(inner, dict) else path)
    return detail, ".".join(path) or None


def as_api_exception(error: Exception) -> exceptions.APIException:
    if isinstance(error, exceptions.APIException):
        return error
    if isinstance(error, RequestDataTooBig):
        return exceptions.ParseError("The request is too large.", "request_too_large")
    if isinstance(error, RecursionError):
        return exceptions.ParseError("The JSON is nested too deeply.")
    logger.error("A call of the OpenAI-compatible API failed.", exc_info=error)
    return exceptions.APIException(code="server_error")


def error_response(error: Exception) -> Response:
    failure = as_api_exception(error)
    problem, param = first_problem(failure.detail)
    code = failure.status_code
    message = f"{param}: {problem}" if param else problem
    body = {
        # It may quote the request, where JSON allows half of a surrogate pair.
        "message": message.encode(errors="replace").decode(),
        "type": TYPES.get(code, "invalid_request_error" if code < 500 else "server_error"),
        "param": param,
        "code": problem.code,
    }
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(WINDOW_SECONDS)}}
    return Response({"error": body}, code, headers=headers.get(code))

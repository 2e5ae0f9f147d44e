from typing import Any

from django.core import exceptions as django
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler

from roleplay.limits import WINDOW_SECONDS, TooFast


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """An action's refusal is a 400, like a serializer's."""
    if isinstance(error, TooFast):
        error = exceptions.Throttled(WINDOW_SECONDS)
    elif isinstance(error, django.ValidationError):
        error = exceptions.ValidationError(as_serializer_error(error))
    elif isinstance(error, django.RequestDataTooBig):
        error = exceptions.ParseError("The request is too large.")
    elif isinstance(error, RecursionError):
        error = exceptions.ParseError("The request is nested too deeply.")
    return exception_handler(error, context)

from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from chatbots.download_response import download_response
from roleplay.api.base import SiteView
from roleplay.queries.characters import Need


class BotDownloadSerializer(serializers.Serializer[Any]):
    ranker_only = serializers.BooleanField(default=False, help_text="Leaves the generator out.")


class BotDownloadView(SiteView):
    """The live bot as a zip file, for owners and researchers. 400 while it holds removed text."""

    permission_classes = (IsAuthenticated,)

    @extend_schema(
        parameters=[BotDownloadSerializer],
        responses={(200, "application/zip"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        character, asked = self.character(Need.RESEARCH), self.filters(BotDownloadSerializer)
        return download_response(request, character, with_generator=not asked["ranker_only"])

from typing import Any

from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.actions.releases import create_release
from roleplay.api.base import SiteView
from roleplay.exchange.downloads import export_download, release_download
from roleplay.exchange.forms import ORIGIN_NAMES, ExportForm
from roleplay.exchange.rows import AUTHOR, LABELLER
from roleplay.exchange.writing import FORMATS
from roleplay.models import Release
from roleplay.queries.characters import Need
from roleplay.queries.releases import finished_releases, withdrawn_releases
from roleplay.text.emotions import EMOTIONS

EXPORT_PARAMETERS = [
    OpenApiParameter("format", enum=list(FORMATS), default="jsonl"),
    OpenApiParameter("min_likes", int),
    OpenApiParameter("max_likes", int),
    OpenApiParameter("since", OpenApiTypes.DATE, description="The first day, in UTC."),
    OpenApiParameter("until", OpenApiTypes.DATE, description="The last day, in UTC."),
    OpenApiParameter("emotion", enum=EMOTIONS, many=True),
    OpenApiParameter("emotion_by", enum=[AUTHOR, LABELLER]),
    OpenApiParameter("origin", enum=list(ORIGIN_NAMES), many=True),
    OpenApiParameter("approved_only", bool, description="Only what the bot may say."),
    OpenApiParameter("margin", int, description="For trl: the least lead in likes."),
]


class ErrorsAsJson(DefaultContentNegotiation):
    """`format` and `Accept` are about the file, which no renderer makes."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class DownloadView(SiteView):
    permission_classes = (IsAuthenticated,)
    content_negotiation_class = ErrorsAsJson


class ExportView(DownloadView):
    @extend_schema(parameters=EXPORT_PARAMETERS, responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str) -> StreamingHttpResponse:
        """The character's pairs as a file. For its owners and researchers."""
        return export_download(self.character(Need.RESEARCH), ExportForm(request.query_params))


class ReleaseSerializer(serializers.Serializer[Release]):
    number = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    sizes = serializers.DictField(child=serializers.IntegerField())
    sha256 = serializers.CharField()
    is_withdrawn = serializers.SerializerMethodField()

    def get_is_withdrawn(self, release: Release) -> bool:
        return release.pk in self.context.get("withdrawn", ())


class ReleaseList(SiteView):
    permission_classes = (IsAuthenticated,)
    serializer_class = ReleaseSerializer

    @extend_schema(responses=ReleaseSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Newest first. One that is withdrawn holds removed text, and cannot be downloaded."""
        character = self.character(Need.RESEARCH)
        page = self.paginate_queryset(finished_releases(character))
        context = {"withdrawn": withdrawn_releases(character)}
        listed = self.get_serializer(page, many=True, context=context)
        return self.get_paginated_response(listed.data)

    @extend_schema(request=None, responses={201: ReleaseSerializer})
    def post(self, request: Request, slug: str) -> Response:
        """Freezes the approved pairs."""
        release = create_release(self.character(Need.RESEARCH))
        return Response(ReleaseSerializer(release).data, status=201)


class ReleaseDownload(DownloadView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, slug: str, number: int) -> StreamingHttpResponse:
        """The dataset card, the splits and their checksums."""
        releases = finished_releases(self.character(Need.RESEARCH))
        return release_download(get_object_or_404(releases, number=number))

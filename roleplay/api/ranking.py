from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.api.base import SiteView
from roleplay.queries.ranking import ranking


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    posts = serializers.IntegerField()
    questions = serializers.IntegerField()
    answers = serializers.IntegerField()


class RankingView(SiteView):
    serializer_class = StandingSerializer

    @extend_schema(responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Fans by their number of posts."""
        page = self.paginate_queryset(ranking(self.character()))
        return self.get_paginated_response(StandingSerializer(page, many=True).data)

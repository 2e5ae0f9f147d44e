from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.api.base import Pagination, SiteView
from roleplay.queries.ranking import Ranking, periods


class StandingSerializer(serializers.Serializer[Any]):
    rank = serializers.IntegerField()
    username = serializers.CharField()
    posts = serializers.IntegerField()
    questions = serializers.IntegerField()
    answers = serializers.IntegerField()
    likes = serializers.IntegerField()


class RankingFilter(serializers.Serializer[Any]):
    period = serializers.ChoiceField(list(periods()), default="all")
    by = serializers.ChoiceField(["posts", "likes"], default="posts")


class RankingView(SiteView):
    serializer_class = StandingSerializer

    @extend_schema(parameters=[RankingFilter], responses=StandingSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """Fans by their number of posts, or of likes received."""
        wanted = self.filters(RankingFilter)
        ranking = Ranking(self.character(), periods()[wanted["period"]], wanted["by"])
        pages = Pagination()
        standings = pages.paginate_queryset(ranking.standings(), request) or []
        assert pages.page is not None
        places = ranking.places(standings, skipped=pages.page.start_index() - 1)
        return pages.get_paginated_response(StandingSerializer(places, many=True).data)

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.api.base import SiteView
from roleplay.queries.terms import current_terms


class TermsSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField()
    text = serializers.CharField()
    licence = serializers.CharField()


class TermsView(SiteView):
    serializer_class = TermsSerializer

    def get(self, request: Request, slug: str) -> Response:
        """The contribution terms. To accept them, send their `version` as `terms` with a post.

        Version 0 is the site's default, which every account accepted by signing up.
        """
        return Response(TermsSerializer(current_terms(self.character())).data)

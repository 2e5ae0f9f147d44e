from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay import limits
from roleplay.actions.reports import MAX_NOTE_LENGTH, report_post
from roleplay.api.base import SiteView
from roleplay.models import Reason
from roleplay.queries.fans import refuse_banned
from roleplay.queries.moderation import get_post


class ReportSerializer(serializers.Serializer[Any]):
    reason = serializers.ChoiceField(Reason.values)
    note = serializers.CharField(required=False, allow_blank=True, max_length=MAX_NOTE_LENGTH)
    reporter = serializers.CharField(read_only=True)


class ReportView(SiteView):
    kind = ""

    @extend_schema(request=ReportSerializer, responses={204: None})
    def post(self, request: Request, slug: str, id: int) -> Response:
        """Puts the post before the moderators. Reporting it again replaces your report."""
        character = self.character()
        refuse_banned(character, self.fan)
        post = get_post(character, self.kind, id)
        limits.enforce(request, "report")
        report_post(post, self.fan, **self.parsed(ReportSerializer))
        return Response(status=204)

"""For moderators, owners and admins."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.actions.moderation import FAN_ACTIONS, MOST_AT_ONCE, POST_ACTIONS, moderate
from roleplay.actions.rules import MOST_BLOCKED_WORDS, set_blocked_words
from roleplay.api.base import ListField, SiteView
from roleplay.api.reports import ReportSerializer
from roleplay.models import Answer, LogEntry
from roleplay.queries.accounts import user_named
from roleplay.queries.characters import Need
from roleplay.queries.moderation import QUEUES, Post, log_of, posts_in
from roleplay.queries.rules import rules_of


def ids(help_text: str, **options: Any) -> ListField:
    child = serializers.IntegerField(min_value=1, max_value=2**63 - 1)
    return ListField(child=child, max_length=MOST_AT_ONCE, help_text=help_text, **options)


class QueueFilter(serializers.Serializer[Any]):
    queue = serializers.ChoiceField(list(QUEUES), default="waiting")


class QueuedPostSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="`question` or `answer`.")
    id = serializers.IntegerField()
    author = serializers.CharField(source="author_name")
    status = serializers.CharField()
    text = serializers.SerializerMethodField()
    question_text = serializers.CharField(source="question.text", required=False)
    revision = serializers.IntegerField(source="revision_id", required=False)
    approved = serializers.BooleanField(source="is_approved", required=False)
    reports = ReportSerializer(source="open_reports", many=True)
    created_at = serializers.DateTimeField()

    def get_text(self, post: Post) -> str:
        words = post.revision if isinstance(post, Answer) else post
        return words.text if words else ""


class PostActionSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(list(POST_ACTIONS), help_text="`ban` bans the authors.")
    questions = ids("Ids of questions.", default=list)
    answers = ids("Ids of answers.", default=list)
    revisions = ids("The revisions that you read. Others are not approved.", required=False)


class FanActionSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(list(FAN_ACTIONS))
    username = serializers.CharField(max_length=150)


class BlockedWordsSerializer(serializers.Serializer[Any]):
    words = ListField(child=serializers.CharField(), max_length=MOST_BLOCKED_WORDS)


class LogEntrySerializer(serializers.Serializer[Any]):
    actor = serializers.CharField(allow_null=True, help_text="Null: automatic, or since deleted.")
    deed = serializers.CharField()
    fan = serializers.CharField(allow_null=True)
    question = serializers.IntegerField(source="question_id", allow_null=True)
    answer = serializers.IntegerField(source="answer_id", allow_null=True)
    detail = serializers.CharField()
    created_at = serializers.DateTimeField()


class QueueView(SiteView):
    serializer_class = QueuedPostSerializer

    @extend_schema(parameters=[QueueFilter], responses=QueuedPostSerializer(many=True))
    def get(self, request: Request, slug: str) -> Response:
        """One of the moderators' lists of posts."""
        character = self.character(Need.MODERATE)
        rows = self.paginate_queryset(QUEUES[self.filters(QueueFilter)["queue"]](character))
        posts = posts_in(character, rows or ())
        return self.get_paginated_response(QueuedPostSerializer(posts, many=True).data)

    @extend_schema(
        request=PostActionSerializer,
        responses=inline_serializer("Moderated", {"changed": serializers.IntegerField()}),
    )
    def post(self, request: Request, slug: str) -> Response:
        """Acts on up to 100 posts, and counts those that it changed."""
        character = self.character(Need.MODERATE)
        return Response(
            {"changed": moderate(character, self.fan, **self.parsed(PostActionSerializer))}
        )


class FanActionView(SiteView):
    @extend_schema(request=FanActionSerializer, responses={204: None})
    def post(self, request: Request, slug: str) -> Response:
        """A ban also hides the fan's posts and withdraws their likes."""
        character, given = self.character(Need.MODERATE), self.parsed(FanActionSerializer)
        FAN_ACTIONS[given["action"]](character, user_named(given["username"]), self.fan)
        return Response(status=204)


class BlockedWordsView(SiteView):
    serializer_class = BlockedWordsSerializer

    def get(self, request: Request, slug: str) -> Response:
        rules = rules_of(self.character(Need.MODERATE))
        return Response({"words": rules.blocked_words.splitlines()})

    def put(self, request: Request, slug: str) -> Response:
        """Replaces the whole list."""
        character, given = self.character(Need.MODERATE), self.parsed(BlockedWordsSerializer)
        set_blocked_words(character, self.fan, "\n".join(given["words"]))
        return self.get(request, slug)


class LogView(SiteView, ListAPIView[Any]):
    """Who did what, newest first."""

    serializer_class = LogEntrySerializer

    def get_queryset(self) -> QuerySet[LogEntry]:
        return log_of(self.character(Need.MODERATE))

from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from chatbots.actions.scheduling import train_now
from chatbots.actions.versions import resume_publishing, roll_back
from chatbots.models import PARTS, RANKER, Version
from chatbots.queries.versions import bot_overview, sound_versions
from roleplay.api.base import SiteView
from roleplay.models import Character, Job
from roleplay.queries.characters import Need


class VersionSerializer(serializers.ModelSerializer[Version]):
    class Meta:
        model = Version
        exclude = ("id", "character", "part", "bundle", "change", "emotions")


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = ("state", "due_at", "stage", "progress", "error")


class BotSerializer(serializers.Serializer[Any]):
    live = VersionSerializer(allow_null=True)
    is_held = serializers.BooleanField(help_text="A rollback keeps new versions from going live.")
    job = JobSerializer(allow_null=True, help_text="The running or waiting training.")
    failure = JobSerializer(allow_null=True, help_text="The last training, if it failed.")
    versions = VersionSerializer(many=True)
    scarce_megabytes = serializers.IntegerField(
        allow_null=True, help_text="The server's free disk space, if too little to train."
    )


class PartSerializer(serializers.Serializer[Any]):
    part = serializers.ChoiceField(PARTS, default=RANKER)


@extend_schema(parameters=[PartSerializer])
class OwnerView(SiteView):
    permission_classes = (IsAuthenticated,)
    serializer_class = BotSerializer

    @property
    def part(self) -> str:
        given = PartSerializer(data=self.request.query_params)
        given.is_valid(raise_exception=True)
        return str(given.validated_data["part"])

    def respond(self, character: Character, code: int = status.HTTP_200_OK) -> Response:
        return Response(BotSerializer(bot_overview(character, self.part)).data, code)


class BotView(OwnerView):
    """The bot's versions and training."""

    def get(self, request: Request, slug: str) -> Response:
        return self.respond(self.character(Need.MANAGE))


class TrainView(OwnerView):
    """Starts training without waiting for more changes."""

    @extend_schema(request=None, responses={202: BotSerializer})
    def post(self, request: Request, slug: str) -> Response:
        train_now(character := self.character(Need.MANAGE), self.part)
        return self.respond(character, status.HTTP_202_ACCEPTED)


class RollBackView(OwnerView):
    """Makes this version live, and holds new ones back until publishing is resumed."""

    @extend_schema(request=None)
    def post(self, request: Request, slug: str, number: int) -> Response:
        character = self.character(Need.MANAGE)
        roll_back(get_object_or_404(sound_versions(character, self.part), number=number))
        return self.respond(character)


class ResumeView(OwnerView):
    """Ends a rollback."""

    @extend_schema(request=None)
    def post(self, request: Request, slug: str) -> Response:
        resume_publishing(character := self.character(Need.MANAGE), self.part)
        return self.respond(character)

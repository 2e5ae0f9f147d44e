from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.actions.characters import create_character, update_character
from roleplay.api.base import SiteView, TextField
from roleplay.models import Character
from roleplay.queries.characters import Need, visible_characters
from roleplay.text.languages import LANGUAGES


class ProfileSerializer(serializers.Serializer[Any]):
    name = TextField()
    language = serializers.ChoiceField(LANGUAGES, required=False)
    description = TextField(required=False, allow_blank=True)
    way_of_speaking = TextField(required=False, allow_blank=True)
    relations = TextField(required=False, allow_blank=True)
    colour = TextField(required=False, help_text="Such as `#c72a5d`.")
    unsure_reply = TextField(required=False, allow_blank=True)
    portrait = serializers.FileField(required=False, write_only=True)


class CharacterSerializer(ProfileSerializer):
    slug = serializers.SlugField()
    with_questions = serializers.BooleanField(
        required=False, write_only=True, help_text="Start with the ready-made questions."
    )
    visibility = serializers.CharField(read_only=True)
    portrait_url = serializers.CharField(read_only=True, allow_null=True)
    url = serializers.CharField(source="get_absolute_url", read_only=True)


class CharacterList(SiteView, ListAPIView[Any]):
    serializer_class = CharacterSerializer

    def get_queryset(self) -> QuerySet[Character]:
        return visible_characters(self.request.user)

    @extend_schema(responses={201: CharacterSerializer})
    def post(self, request: Request) -> Response:
        """Admins only. The creator becomes the character's owner."""
        if not self.fan.is_superuser:
            raise PermissionDenied(_("Only an admin can create a character."))
        character = create_character(self.fan, **self.parsed(CharacterSerializer))
        return Response(CharacterSerializer(character).data, 201)


class CharacterDetail(SiteView):
    serializer_class = CharacterSerializer

    def get(self, request: Request, slug: str) -> Response:
        return Response(CharacterSerializer(self.character()).data)

    @extend_schema(request=ProfileSerializer)
    def patch(self, request: Request, slug: str) -> Response:
        """Owners and admins only."""
        character = self.character(Need.MANAGE)
        update_character(character, **self.parsed(ProfileSerializer, partial=True))
        return Response(CharacterSerializer(character).data)

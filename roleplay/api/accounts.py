from typing import Any

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.authtoken.models import Token
from rest_framework.exceptions import Throttled
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from roleplay.api.base import SiteView


class TokenSerializer(serializers.Serializer[Any]):
    username = serializers.CharField(write_only=True, max_length=150)
    password = serializers.CharField(write_only=True, trim_whitespace=False)
    token = serializers.CharField(read_only=True)


class TokenView(SiteView):
    authentication_classes = ()
    permission_classes = (AllowAny,)

    @extend_schema(request=TokenSerializer, responses=TokenSerializer)
    def post(self, request: Request) -> Response:
        """Exchanges a user name and password for the token of `Authorization: Token …`."""
        # Through allauth, so that guesses here and on the sign-in page count together.
        adapter, credentials = get_adapter(), self.parsed(TokenSerializer)
        try:
            user = adapter.authenticate(request, **credentials)
        except ValidationError as error:
            raise Throttled(detail=error.messages[0]) from error
        if user is None or not user.is_active:
            raise adapter.validation_error("username_password_mismatch")
        return Response({"token": Token.objects.get_or_create(user=user)[0].key})

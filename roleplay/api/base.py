"""What the API's views and serializers share."""

from typing import Any, cast

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.pagination import PageNumberPagination

from roleplay.models import Character, User
from roleplay.queries.characters import Need, get_character
from roleplay.validation import MAX_TEXT_LENGTH, validate_text


@extend_schema_field({"type": "string", "minLength": 1, "maxLength": MAX_TEXT_LENGTH})
class TextField(serializers.CharField):
    """Text as typed, under the same rules and messages as the pages."""

    def run_validation(self, data: Any = serializers.empty) -> Any:
        if not isinstance(data, str):
            return super().run_validation(data)
        validate_text(data, required=not self.allow_blank)
        return data


class ListField(serializers.ListField):
    """DRF's own checks every item of a list before it finds that there are too many."""

    def run_child_validation(self, data: Any) -> Any:
        if self.max_length is not None and len(data) > self.max_length:
            self.fail("max_length", max_length=self.max_length)
        return super().run_child_validation(data)


class Pagination(PageNumberPagination):
    page_size = 50


class SiteView(GenericAPIView[Any]):
    pagination_class = Pagination

    @property
    def fan(self) -> User:
        """For unsafe methods, which the default permission lets only signed-in users call."""
        return cast(User, self.request.user)

    def character(self, need: Need = Need.READ) -> Character:
        return get_character(self.request.user, self.kwargs["slug"], need)

    def parsed(
        self, serializer: type[serializers.Serializer[Any]], *, partial: bool = False
    ) -> dict[str, Any]:
        given = serializer(data=self.request.data, partial=partial)
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)

    def filters(self, serializer: type[serializers.Serializer[Any]]) -> dict[str, Any]:
        given = serializer(data=self.request.query_params)
        given.is_valid(raise_exception=True)
        return dict(given.validated_data)

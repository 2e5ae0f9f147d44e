import re
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpResponseBase, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiExample, extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from chatbots.actions.chat import answer_fan
from chatbots.api.openai.base import OpenAiView
from chatbots.api.openai.completions import ChatCompletionSerializer, completion, events
from chatbots.api.openai.errors import OpenAiErrorSerializer, Unavailable
from chatbots.api.openai.requests import ChatCompletionRequestSerializer
from chatbots.engine import messages
from chatbots.engine.method_names import DEFAULT_METHOD
from chatbots.models import ApiKey
from chatbots.queries.api_keys import Model, characters_reached, models_of
from roleplay.text.emotions import EMOTIONS

MODEL_ID = re.compile(rf"([\w-]+)(?::([\w-]+)(?::({'|'.join(EMOTIONS)}))?)?", re.ASCII)
TAGS = ["OpenAI-compatible"]
ERRORS: dict[Any, Any] = {"4XX": OpenAiErrorSerializer}
EXAMPLE = {"model": "fumimaru", "messages": [{"role": "user", "content": "好きな食べ物は？"}]}


class OpenAiModelSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(help_text="SLUG:METHOD")
    object = serializers.CharField(default="model")
    created = serializers.SerializerMethodField()
    owned_by = serializers.CharField(source="character.slug")

    def get_created(self, model: Model) -> int:
        return int(model.character.created_at.timestamp())


class OpenAiModelsSerializer(serializers.Serializer[Any]):
    object = serializers.CharField(default="list")
    data = OpenAiModelSerializer(many=True)  # type: ignore[assignment]


def named_model(key: ApiKey, name: str) -> tuple[Model, str | None]:
    """With the emotion that the name asks for. A hidden character looks like a missing one."""
    if match := MODEL_ID.fullmatch(name):
        slug, method, emotion = match.groups()
        for model in models_of(characters_reached(key).filter(slug=slug)):
            if model.method == (method or DEFAULT_METHOD):
                return model, emotion
    raise NotFound(
        f"The model {name!r} does not exist, is not trained yet, or is out of this key's reach. "
        "GET /v1/models lists those that can reply.",
        "model_not_found",
    )


class ModelsView(OpenAiView):
    """Each character and method that can reply to this key now."""

    @extend_schema("list_models", tags=TAGS, responses={200: OpenAiModelsSerializer} | ERRORS)
    def get(self, request: Request) -> Response:
        models = models_of(characters_reached(self.key))
        return Response(OpenAiModelsSerializer({"data": models}).data)


class ModelView(OpenAiView):
    """One model, by any of its names."""

    @extend_schema("retrieve_model", tags=TAGS, responses={200: OpenAiModelSerializer} | ERRORS)
    def get(self, request: Request, model: str) -> Response:
        return Response(OpenAiModelSerializer(named_model(self.key, model)[0]).data)


class CompletionsView(OpenAiView):
    """The bot's reply, as server-sent events if `stream` is true. No text is stored."""

    @extend_schema(
        "create_chat_completion",
        tags=TAGS,
        request=ChatCompletionRequestSerializer,
        responses=ERRORS
        | {200: ChatCompletionSerializer, (200, "text/event-stream"): OpenApiTypes.STR},
        examples=[OpenApiExample("A question", EXAMPLE, request_only=True)],
    )
    def post(self, request: Request) -> HttpResponseBase:
        given = ChatCompletionRequestSerializer(data=request.data)
        given.is_valid(raise_exception=True)
        asked = given.validated_data
        model, emotion = named_model(self.key, asked["model"])
        question = messages.Request(
            asked["question"], asked["emotion"] or emotion, previous=asked["previous"]
        )
        try:
            # As to a guest, since a tool may pass the reply on to anyone.
            reply = answer_fan(model.character, question, model.method, None)
        except ValidationError as error:
            raise Unavailable(error.messages[0]) from error
        whole = completion(model, question, reply, asked["n"] or 1, asked["guess"])
        if not asked["stream"]:
            return Response(whole)
        include_usage = (asked["stream_options"] or {}).get("include_usage", False)
        return StreamingHttpResponse(events(whole, include_usage), content_type="text/event-stream")


class UnknownRouteView(OpenAiView):
    authentication_classes = ()
    schema = None

    def http_method_not_allowed(self, request: Any, *args: Any, **kwargs: Any) -> Response:
        raise NotFound(
            "There is no such route. This API has GET /v1/models, GET /v1/models/ID and "
            "POST /v1/chat/completions, with no trailing slash.",
            "unknown_url",
        )

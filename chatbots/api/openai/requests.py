"""A chat completion request, read into the engine's terms. Unknown keys are ignored."""

from typing import Any

from django.core import exceptions as django
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from chatbots.engine.messages import MOST_RANKED
from roleplay.api.base import ListField
from roleplay.text.emotions import EMOTIONS
from roleplay.validation import MAX_TEXT_LENGTH, validate_text

MOST_MESSAGES = 5000
TEXT_PART = {
    "type": "object",
    "properties": {"type": {"type": "string"}, "text": {"type": "string"}},
}


@extend_schema_field({"oneOf": [{"type": "string"}, {"type": "array", "items": TEXT_PART}]})
class ContentField(serializers.Field[str, Any, str, Any]):
    """Parts other than text, such as pictures, are left out."""

    def to_internal_value(self, data: Any) -> str:
        if isinstance(data, str):
            return data
        if isinstance(data, list) and all(isinstance(part, dict) for part in data):
            texts = [part.get("text") for part in data if part.get("type") == "text"]
            if all(isinstance(text, str) for text in texts):
                return "\n".join(texts)
        raise serializers.ValidationError(
            'Expected a string, or a list of {"type": "text", "text": ...}.'
        )


class ChatMessageSerializer(serializers.Serializer[Any]):
    role = serializers.CharField(help_text="Only user and assistant messages are read.")
    content = ContentField(allow_null=True, default=None)


class StreamOptionsSerializer(serializers.Serializer[Any]):
    include_usage = serializers.BooleanField(allow_null=True, default=False)


class ChatCompletionRequestSerializer(serializers.Serializer[Any]):
    model = serializers.CharField(
        max_length=200, help_text="SLUG, SLUG:METHOD or SLUG:METHOD:EMOTION."
    )
    messages = ListField(
        child=ChatMessageSerializer(),
        allow_empty=False,
        max_length=MOST_MESSAGES,
        help_text="The last user message is the question, and the last assistant message "
        "before it lets follow-up pairs be found.",
    )
    n = serializers.IntegerField(min_value=1, max_value=MOST_RANKED, allow_null=True, default=1)
    stream = serializers.BooleanField(allow_null=True, default=False)
    stream_options = StreamOptionsSerializer(allow_null=True, default=None)
    emotion = serializers.ChoiceField(
        EMOTIONS, allow_null=True, default=None, help_text="The emotion to reply with."
    )
    guess = serializers.BooleanField(
        allow_null=True, default=False, help_text="Say the best guess even when unsure."
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """Adds `question` and `previous`."""
        question, previous, last_reply = None, "", ""
        for message in attrs["messages"]:
            if message["role"] == "user":
                question, previous = message["content"] or "", last_reply
            elif message["role"] == "assistant" and message["content"]:
                # Another model may have written this one, at any length.
                last_reply = message["content"][-MAX_TEXT_LENGTH:]
        if question is None:
            raise serializers.ValidationError({"messages": "There is no user message."})
        try:
            validate_text(question)
            validate_text(previous, required=False)
        except django.ValidationError as error:
            code = "context_length_exceeded" if error.code == "too_long" else error.code
            raise serializers.ValidationError({"messages": error.messages}, code) from error
        return attrs | {"question": question, "previous": previous or None}

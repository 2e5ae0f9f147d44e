"""The JSON of a reply and of its request, for the API and the commands alike."""

import json
from collections.abc import Iterator
from functools import partial
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from rest_framework import serializers

from chatbots.engine.messages import Reply
from roleplay.api.base import ListField, TextField
from roleplay.text.emotions import EMOTIONS

MOST_CANDIDATES = 100


class RequestSerializer(serializers.Serializer[Any]):
    question = TextField()
    emotion = serializers.ChoiceField(EMOTIONS, allow_null=True, default=None)
    candidates = ListField(
        child=TextField(),
        allow_empty=False,
        max_length=MOST_CANDIDATES,
        allow_null=True,
        default=None,
        help_text="Texts to choose among, in place of the character's answers.",
    )
    previous = TextField(
        allow_blank=True,
        allow_null=True,
        default=None,
        help_text="The bot's last reply, which lets follow-up pairs be found.",
    )
    rerank = serializers.BooleanField(
        default=False, help_text="A generator orders the top ten of search, in place of writing."
    )
    each_emotion = serializers.BooleanField(default=False, help_text="Fills by_emotion.")


class TextSerializer(serializers.Serializer[Any]):
    text = TextField()


class LabelledTextSerializer(TextSerializer):
    emotion = serializers.ChoiceField(EMOTIONS, allow_null=True, default=None)


class RankedSerializer(serializers.Serializer[Any]):
    answer = serializers.CharField()
    score = serializers.FloatField()


class EmotionalSerializer(serializers.Serializer[Any]):
    answer = serializers.CharField()
    emotion = serializers.ChoiceField(EMOTIONS)


class ReplySerializer(serializers.Serializer[Reply]):
    answer = serializers.CharField(allow_null=True)
    emotion = serializers.ChoiceField(EMOTIONS, allow_null=True)
    confident = serializers.BooleanField()
    ranked = RankedSerializer(many=True)
    by_emotion = EmotionalSerializer(
        many=True, required=False, help_text="With each_emotion: a reply for each likely emotion."
    )

    def to_representation(self, instance: Reply) -> dict[str, Any]:
        shown = super().to_representation(instance)
        if not instance.by_emotion:
            del shown["by_emotion"]
        return shown


def read_lines(
    file: IO[bytes], shape: type[serializers.Serializer[Any]]
) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Each line of JSON Lines, checked, and as it was written."""
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    for number, line in enumerate(iter(partial(file.readline, limit + 1), b""), start=1):
        if len(line) > limit:
            raise ValidationError(f"Line {number} is longer than {limit:,} bytes.")
        if not line.strip():
            continue
        try:
            # Given bytes, `loads` would read a first line of UTF-16 and fail on the second.
            record = json.loads(line.decode("utf-8-sig"))
            given = shape(data=record)
            is_valid = given.is_valid()
        except RecursionError as error:
            raise ValidationError(f"Line {number} is nested too deeply.") from error
        except ValueError as error:
            cause = f"is not JSON in UTF-8 ({getattr(error, 'msg', error)})"
            raise ValidationError(
                f"Line {number} {cause}. Write one object on each line."
            ) from error
        if not is_valid:
            raise ValidationError(f"Line {number}: {json.dumps(given.errors, ensure_ascii=False)}")
        yield dict(given.validated_data), record

"""The JSON of a reply and of its request, for the API and the commands alike."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.core.exceptions import ValidationError
from rest_framework import serializers

from chatbots.engine.messages import Reply, Request
from roleplay.api.base import TextField
from roleplay.text.emotions import EMOTIONS

MOST_CANDIDATES = 100


class RequestSerializer(serializers.Serializer[Any]):
    question = TextField()
    emotion = serializers.ChoiceField(EMOTIONS, allow_null=True, default=None)
    candidates = serializers.ListField(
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


class RankedSerializer(serializers.Serializer[Any]):
    answer = serializers.CharField()
    score = serializers.FloatField()


class ReplySerializer(serializers.Serializer[Reply]):
    answer = serializers.CharField(allow_null=True)
    emotion = serializers.ChoiceField(EMOTIONS, allow_null=True)
    confident = serializers.BooleanField()
    ranked = RankedSerializer(many=True)


def read_requests(lines: Iterable[bytes]) -> Iterator[tuple[Request, dict[str, Any]]]:
    """Each line of JSON Lines as a request, and as it was written."""
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise ValidationError(f"Line {number} is not JSON in UTF-8: {error}") from error
        given = RequestSerializer(data=record)
        if not given.is_valid():
            raise ValidationError(f"Line {number}: {json.dumps(given.errors, ensure_ascii=False)}")
        yield Request(**given.validated_data), record

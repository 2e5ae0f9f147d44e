"""A bot's reply as a chat completion, whole or streamed."""

import json
import time
import uuid
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, NamedTuple

import regex
from django.utils import translation
from django.utils.translation import gettext as _
from rest_framework import serializers

from chatbots.engine.messages import Reply, Request
from chatbots.engine.method_names import DEFAULT_METHOD
from chatbots.queries.api_keys import Model
from chatbots.queries.bots import live_bot
from roleplay.models import Character
from roleplay.text.emotions import EMOTIONS

# A few whole graphemes, so that no chunk ends in the middle of an emoji.
PIECE = regex.compile(r"\X{1,8}")

Json = dict[str, Any]


class AssistantMessageSerializer(serializers.Serializer[Any]):
    role = serializers.CharField()
    content = serializers.CharField()


class ChoiceSerializer(serializers.Serializer[Any]):
    index = serializers.IntegerField()
    message = AssistantMessageSerializer()
    finish_reason = serializers.CharField()
    emotion = serializers.ChoiceField(EMOTIONS, allow_null=True)
    confident = serializers.BooleanField(help_text="Only the first choice can be.")


class TokenUsageSerializer(serializers.Serializer[Any]):
    """Counted in characters, since the methods share no tokenizer."""

    prompt_tokens = serializers.IntegerField()
    completion_tokens = serializers.IntegerField()
    total_tokens = serializers.IntegerField()


class ChatCompletionSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    object = serializers.CharField()
    created = serializers.IntegerField()
    model = serializers.CharField()
    choices = ChoiceSerializer(many=True)
    usage = TokenUsageSerializer()


class Said(NamedTuple):
    text: str
    emotion: str | None = None
    confident: bool = False


def unsure_words(character: Character) -> str:
    with translation.override("ja" if character.language == "ja" else "en"):
        return character.unsure_reply or _("I don't have an answer to that yet.")


def things_to_say(model: Model, reply: Reply, guess: bool) -> Iterator[Said]:
    """Best first. As in chat, only the default method owns up: the others are for comparing."""
    if not reply.ranked or (model.method == DEFAULT_METHOD and not (reply.confident or guess)):
        yield Said(unsure_words(model.character))
    for each in reply.ranked:
        emotion = each.emotion
        if not emotion:
            emotion = live_bot(model.character)[0].parts.emotion_of(each.answer, each.source)
        yield Said(each.answer, emotion, reply.confident and each is reply.ranked[0])


def completion(model: Model, request: Request, reply: Reply, n: int, guess: bool) -> Json:
    # Clients count on exactly n choices.
    chosen = list(islice(cycle(things_to_say(model, reply, guess)), n))
    read = len(request.question) + len(request.previous or "")
    written = sum(len(said.text) for said in chosen)
    return {
        "id": f"chatcmpl-{uuid.uuid4().hex}",
        "object": "chat.completion",
        "created": int(time.time()),
        "model": model.id,
        "choices": [
            {
                "index": index,
                "message": {"role": "assistant", "content": said.text},
                "finish_reason": "stop",
                "emotion": said.emotion,
                "confident": said.confident,
            }
            for index, said in enumerate(chosen)
        ],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        },
    }


def deltas(choice: Json) -> Iterator[Json]:
    shared = {name: choice[name] for name in ("index", "emotion", "confident")}
    pieces = [{"content": piece} for piece in PIECE.findall(choice["message"]["content"])]
    for delta in ({"role": "assistant", "content": ""}, *pieces):
        yield shared | {"delta": delta, "finish_reason": None}
    yield shared | {"delta": {}, "finish_reason": choice["finish_reason"]}


def events(whole: Json, include_usage: bool) -> Iterator[str]:
    """A reply is ranked and screened as a whole, so it is complete before the first event."""
    head = {name: whole[name] for name in ("id", "created", "model")}
    head["object"] = "chat.completion.chunk"
    chunks = [head | {"choices": [each]} for choice in whole["choices"] for each in deltas(choice)]
    if include_usage:
        chunks.append(head | {"choices": [], "usage": whole["usage"]})
    # Escaped to ASCII, since some clients split lines at U+2028 or read events as Latin-1.
    yield from (f"data: {json.dumps(chunk)}\n\n" for chunk in chunks)
    yield "data: [DONE]\n\n"

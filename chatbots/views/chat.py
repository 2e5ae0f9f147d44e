from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from chatbots.engine.messages import Request
from chatbots.forms import ChatForm
from chatbots.queries.replies import reply_to
from chatbots.queries.versions import live_version, training_status
from chatbots.throttling import ChatThrottle
from chatbots.views.explanation import explain
from roleplay.models import Character
from roleplay.models.posts import EMOTION_NAMES
from roleplay.queries.characters import get_character
from roleplay.views.layout import is_htmx, render_character_page


def exchange(character: Character, text: str, previous: str) -> dict[str, Any]:
    reply = reply_to(character, Request(text, previous=previous))
    return {
        "question": text,
        "reply": reply,
        "emotion": EMOTION_NAMES.get(reply.emotion or ""),
        "why": explain(character, reply.ranked[0]) if reply.ranked else None,
        "previous": reply.answer if reply.confident else "",
    }


def training(character: Character) -> dict[str, Any]:
    return {"job": training_status(character).job, "live": live_version(character)}


@never_cache
@sensitive_post_parameters()
def chat_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    form = ChatForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form, "previous": request.POST.get("previous", "")}
    if form.is_valid():
        if ChatThrottle().allow_request(request, None):  # type: ignore[arg-type]
            context |= exchange(character, **form.cleaned_data) | {"form": ChatForm()}
        else:
            form.add_error("text", _("You are sending messages too quickly. Wait a moment."))
    if is_htmx(request):
        return render(request, "chatbots/turn.html", context | {"character": character})
    context |= training(character)
    return render_character_page(request, "chatbots/chat.html", character, "chat", **context)


@require_safe
def training_banner(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    return render(request, "chatbots/banner.html", {"character": character, **training(character)})

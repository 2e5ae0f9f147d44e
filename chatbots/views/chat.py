from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from chatbots.actions.chat import answer_fan
from chatbots.engine.messages import Request
from chatbots.engine.method_names import DEFAULT_GENERATOR, DEFAULT_METHOD
from chatbots.forms import EACH_EMOTION, ChatForm
from chatbots.models import GENERATOR
from chatbots.queries.versions import generator_lack, live_version, training_status
from chatbots.views.explanation import explain
from roleplay import limits
from roleplay.models import Character
from roleplay.models.posts import EMOTION_NAMES
from roleplay.queries.characters import get_character
from roleplay.views.layout import is_htmx, render_character_page


def exchange(
    character: Character, fan_id: int | None, text: str, previous: str, source: str, emotion: str
) -> dict[str, Any]:
    is_generated, wanted = source == GENERATOR, emotion if emotion in EMOTION_NAMES else None
    asked = Request(text, wanted, previous=previous, each_emotion=emotion == EACH_EMOTION)
    reply = answer_fan(
        character, asked, DEFAULT_GENERATOR if is_generated else DEFAULT_METHOD, fan_id
    )
    # A generated reply is marked as the model's guess anyway, so it is shown however unsure.
    said = (reply.by_emotion or reply.ranked[:1]) if reply.confident or is_generated else []
    return {
        "question": text,
        "reply": reply,
        "is_generated": is_generated,
        "said": [(each, EMOTION_NAMES.get(each.emotion or "")) for each in said],
        "missed": EMOTION_NAMES[wanted] if wanted and said and reply.emotion != wanted else None,
        "why": explain(character, reply.ranked[0]) if reply.ranked else None,
        "previous": said[0].answer if said else "",
    }


def training(character: Character) -> dict[str, Any]:
    return {"job": training_status(character).job, "live": live_version(character)}


def generator_state(character: Character) -> dict[str, Any]:
    has_generator = live_version(character, GENERATOR) is not None
    is_coming = not has_generator and not generator_lack(character)
    return {"has_generator": has_generator, "generator_is_coming": is_coming}


@never_cache
@sensitive_post_parameters()
def chat_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    form = ChatForm(request.POST if request.method == "POST" else None)
    context: dict[str, Any] = {"form": form, "previous": request.POST.get("previous", "")}
    if form.is_valid() and not limits.allow(request, "chat"):
        form.add_error("text", _("You are sending messages too quickly. Wait a moment."))
    if form.is_valid():
        choices = {name: form.cleaned_data[name] for name in ("source", "emotion")}
        try:
            context |= exchange(character, request.user.pk, **form.cleaned_data)
            context["form"] = ChatForm(initial=choices)
        except ValidationError:
            form.add_error("text", _("Generated replies are not available at the moment."))
    if is_htmx(request):
        return render(request, "chatbots/turn.html", context | {"character": character})
    context |= training(character) | generator_state(character)
    return render_character_page(request, "chatbots/chat.html", character, "chat", **context)


@require_safe
def training_banner(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    context = {"character": character, **training(character)}
    return render(request, "chatbots/banner.html", context)

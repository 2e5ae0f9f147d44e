from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from chatbots.actions.scheduling import choose_networks, train_now
from chatbots.actions.versions import resume_publishing, roll_back
from chatbots.engine.emotion.presets import FEWEST_PAIRS_ALONE
from chatbots.forms import NetworksForm
from chatbots.models import GENERATOR, PARTS, RANKER
from chatbots.queries.versions import bot_overview, generator_lack, sound_versions, wanted_networks
from roleplay.queries.characters import Need, get_character
from roleplay.views.layout import is_htmx, render_character_page


def part_of(request: HttpRequest) -> str:
    if (part := request.GET.get("part", RANKER)) not in PARTS:
        raise BadRequest
    return part


def back_to(slug: str, part: str) -> HttpResponse:
    return redirect(reverse("bot", args=[slug], query={"part": part}))


@login_required
@require_safe
def bot_page(request: HttpRequest, slug: str) -> HttpResponse:
    character, part = get_character(request.user, slug, Need.MANAGE), part_of(request)
    context = bot_overview(character, part) | {"part": part}
    if part == GENERATOR:
        context["pairs_needed"] = generator_lack(character) and FEWEST_PAIRS_ALONE
        context["networks"] = NetworksForm(initial={"networks": wanted_networks(character)})
    template = "chatbots/overview.html" if is_htmx(request) else "chatbots/bot.html"
    return render_character_page(request, template, character, "bot", **context)


@require_POST
def train(request: HttpRequest, slug: str) -> HttpResponse:
    train_now(get_character(request.user, slug, Need.MANAGE), part_of(request))
    return back_to(slug, part_of(request))


@require_POST
def set_networks(request: HttpRequest, slug: str) -> HttpResponse:
    character, form = get_character(request.user, slug, Need.MANAGE), NetworksForm(request.POST)
    if not form.is_valid():
        raise BadRequest
    choose_networks(character, form.cleaned_data["networks"])
    train_now(character, GENERATOR)
    return back_to(slug, GENERATOR)


@require_POST
def use_version(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    roll_back(get_object_or_404(sound_versions(character, part_of(request)), number=number))
    messages.success(request, _("Version %(number)d is live.") % {"number": number})
    return back_to(slug, part_of(request))


@require_POST
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    resume_publishing(get_character(request.user, slug, Need.MANAGE), part_of(request))
    messages.success(request, _("New versions go live again."))
    return back_to(slug, part_of(request))

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from chatbots.actions.scheduling import train_now
from chatbots.actions.versions import resume_publishing, roll_back
from chatbots.queries.versions import bot_overview, versions_of
from roleplay.queries.characters import Need, get_character
from roleplay.views.layout import is_htmx, render_character_page


@login_required
@require_safe
def bot_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    template = "chatbots/overview.html" if is_htmx(request) else "chatbots/bot.html"
    return render_character_page(request, template, character, "bot", **bot_overview(character))


@require_POST
def train(request: HttpRequest, slug: str) -> HttpResponse:
    train_now(get_character(request.user, slug, Need.MANAGE))
    return redirect("bot", slug)


@require_POST
def use_version(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    roll_back(get_object_or_404(versions_of(character), number=number))
    messages.success(request, _("Version %(number)d is live.") % {"number": number})
    return redirect("bot", slug)


@require_POST
def resume(request: HttpRequest, slug: str) -> HttpResponse:
    resume_publishing(get_character(request.user, slug, Need.MANAGE))
    messages.success(request, _("New versions go live again."))
    return redirect("bot", slug)

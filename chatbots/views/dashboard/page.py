from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from chatbots.actions.figures import recount_now
from chatbots.queries.emotions import emotion_summary
from chatbots.queries.snapshots import figures_of
from chatbots.queries.usage import combined, usage_by_method
from chatbots.queries.workers import services
from chatbots.views.dashboard import bot, community
from chatbots.views.dashboard.tables import percent
from roleplay.models import Character
from roleplay.queries.characters import get_character, staff_needs
from roleplay.views.layout import render_character_page


def get_staffed_character(request: HttpRequest, slug: str) -> Character:
    character = get_character(request.user, slug)
    if not staff_needs(request.user, character):
        raise PermissionDenied(_("Your role for this character does not allow this."))
    return character


def dashboard(request: HttpRequest, character: Character) -> dict[str, Any]:
    """The page's context. Its `tables` are by the name that their downloads have."""
    span = "recent" if request.GET.get("span") == "recent" else "all"
    figures, usage, health = figures_of(character), usage_by_method(character), services()
    tables = {
        "survey": community.survey_table(character),
        "replies": bot.replies_table(character),
        "times": bot.times_table(usage),
        "versions": bot.versions_table(character),
        "game": bot.game_table(character),
        "workers": bot.workers_table(health),
    }
    if figures:
        tables["posting"] = community.posting_table(figures)
        tables["thresholds"] = community.thresholds_table(figures)
        tables["growth"] = community.growth_table(figures.growth[span])
    if emotions := emotion_summary(character):
        tables["emotions"] = community.emotions_table(emotions)
        tables["transitions"] = community.transitions_table(emotions)
    replies = combined(list(usage.values()))
    return {
        "tables": tables,
        "span": span,
        "figures": figures,
        "emotions": emotions,
        "confident": percent(replies.confident, replies.replies),
        "warning": bot.worker_warning(health),
    }


@login_required
@never_cache
@require_safe
def dashboard_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_staffed_character(request, slug)
    context = dashboard(request, character)
    return render_character_page(
        request, "chatbots/dashboard/page.html", character, "dashboard", **context
    )


@login_required
@never_cache
@require_safe
def download(request: HttpRequest, slug: str, name: str) -> HttpResponse:
    tables = dashboard(request, get_staffed_character(request, slug))["tables"]
    if name not in tables:
        raise Http404
    return HttpResponse(
        tables[name].csv_lines(),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{slug}-{name}.csv")},
    )


@login_required
@require_POST
def recount(request: HttpRequest, slug: str) -> HttpResponse:
    recount_now(get_staffed_character(request, slug))
    messages.success(request, _("Counting again. Reload the page in a moment."))
    return redirect("dashboard", slug)

from uuid import UUID, uuid4

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from chatbots.actions.rounds import deal_round, guess
from chatbots.queries.rounds import replies_of, score_of
from roleplay import limits
from roleplay.queries.characters import get_character
from roleplay.views.layout import render_character_page

SESSION_KEY = "fan_or_bot_player"
NOBODY = UUID(int=0)


def player_of(request: HttpRequest) -> UUID:
    return UUID(request.session.get(SESSION_KEY, NOBODY.hex))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def game_page(request: HttpRequest, slug: str) -> HttpResponse:
    """Only a POST deals, so that crawlers make neither rounds nor sessions."""
    character = get_character(request.user, slug)
    if request.method == "POST":
        limits.enforce(request, "chat")
        request.session.setdefault(SESSION_KEY, uuid4().hex)
        if dealt := deal_round(character, player_of(request), request.user):
            return redirect("fan_or_bot_round", slug, dealt.pk)
    return render_character_page(
        request,
        "chatbots/fan_or_bot.html",
        character,
        "fan_or_bot",
        score=score_of(character, player_of(request)),
        is_exhausted=request.method == "POST",
    )


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def round_page(request: HttpRequest, slug: str, pk: UUID) -> HttpResponse:
    character = get_character(request.user, slug)
    played = get_object_or_404(character.rounds, pk=pk, player=player_of(request))
    replies = replies_of(played)
    if request.method == "POST":
        if request.POST.get("side") not in ("0", "1"):
            raise BadRequest("side must be 0 or 1.")
        if replies:
            guess(played, int(request.POST["side"]))
        return redirect(request.path)
    return render_character_page(
        request,
        "chatbots/round.html",
        character,
        "fan_or_bot",
        score=score_of(character, played.player),
        round=played,
        replies=replies,
        question=replies and replies[played.fan_side].question,
    )

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from roleplay.models import User
from roleplay.queries.profiles import answers_by, standings_of, times_said
from roleplay.queries.ranking import Ranking
from roleplay.validation import UNSTORABLE
from roleplay.views.paging import page_of


@require_safe
def profile_page(request: HttpRequest, username: str) -> HttpResponse:
    if UNSTORABLE.search(username):
        raise Http404
    fan = get_object_or_404(User, username=username, is_active=True)
    characters = [standing.character for standing in standings_of(fan, request.user)]
    context: dict[str, Any] = {"fan": fan, "characters": characters}
    if characters:
        chosen = request.GET.get("character")
        character = next((one for one in characters if one.slug == chosen), characters[0])
        context |= {
            "character": character,
            "place": Ranking(character).place_of(fan),
            "times_said": times_said(fan, character) if fan == request.user else None,
            "page": page_of(request, answers_by(fan, character, request.user)),
        }
    return render(request, "roleplay/profile.html", context)

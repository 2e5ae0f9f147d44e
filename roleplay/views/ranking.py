from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from roleplay.models import User
from roleplay.queries.characters import get_character
from roleplay.queries.ranking import Measure, Ranking, next_milestone, periods
from roleplay.views.layout import render_character_page
from roleplay.views.paging import PAGE_SIZE, page_of


@require_safe
def ranking_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    period = wanted if (wanted := request.GET.get("period", "")) in periods() else "all"
    by: Measure = "likes" if request.GET.get("by") == "likes" else "posts"
    ranking = Ranking(character, periods()[period], by)
    page = page_of(request, ranking.standings())
    return render_character_page(
        request,
        "roleplay/ranking.html",
        character,
        "ranking",
        period=period,
        by=by,
        page=page,
        places=ranking.places(page.items, skipped=(page.number - 1) * PAGE_SIZE),
        own=ranking.place_of(request.user) if isinstance(request.user, User) else None,
        milestone=next_milestone(character),
    )

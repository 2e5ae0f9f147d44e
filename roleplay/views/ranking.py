from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from roleplay.queries.characters import get_character
from roleplay.queries.ranking import ranking
from roleplay.views.layout import render_character_page
from roleplay.views.paging import page_of


@require_safe
def ranking_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    page = page_of(request, ranking(character))
    return render_character_page(request, "roleplay/ranking.html", character, "ranking", page=page)

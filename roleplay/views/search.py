from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from roleplay.queries.characters import get_character
from roleplay.queries.search import search, similar_questions
from roleplay.term_index import NO_BOUND
from roleplay.views.layout import render_character_page
from roleplay.views.paging import number_in

LONGEST_QUERY = 200


@require_safe
def search_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    query = request.GET.get("q", "")[:LONGEST_QUERY].strip()
    found = search(character, request.user, query, number_in(request.GET, "before") or NO_BOUND)
    return render_character_page(
        request, "roleplay/search.html", character, "search", query=query, found=found
    )


@require_POST
def similar(request: HttpRequest, slug: str) -> HttpResponse:
    """A POST, so that unsent words stay out of access logs."""
    character = get_character(request.user, slug)
    questions = similar_questions(character, request.POST.get("text", "")[:LONGEST_QUERY])
    context = {"character": character, "questions": questions}
    return render(request, "roleplay/parts/similar.html", context)

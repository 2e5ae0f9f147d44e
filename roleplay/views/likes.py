from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from roleplay import limits
from roleplay.actions.likes import set_like
from roleplay.models import User
from roleplay.queries.characters import Need, get_character
from roleplay.queries.posts import shown_answers
from roleplay.views.layout import is_htmx, to_sign_in


@require_POST
def like(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    if not isinstance(request.user, User):
        return to_sign_in(request, reverse("answer", args=[slug, pk]))
    character = get_character(request.user, slug, Need.POST)
    answers = shown_answers(character, request.user)
    answer = get_object_or_404(answers, pk=pk)
    limits.enforce(request, "like")
    set_like(answer, request.user, request.POST.get("liked") == "1", request.POST.get("revision"))
    if not is_htmx(request):
        return redirect(answer)
    context = {"character": character, "answer": answers.get(pk=pk)}
    return render(request, "roleplay/parts/like.html", context)

"""Play mode deals questions to answer, and matching mode deals answers to like."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from roleplay import limits
from roleplay.actions.play import judge_answer
from roleplay.forms import AnswerForm
from roleplay.models import User
from roleplay.queries.characters import Need, get_character
from roleplay.queries.feeds import followed_answer
from roleplay.queries.play import next_question, next_to_judge, playable_questions
from roleplay.queries.posts import shown_questions, visible_answers
from roleplay.views.held_posts import submitted
from roleplay.views.layout import render_character_page, to_sign_in
from roleplay.views.paging import number_in
from roleplay.views.posting import send_answer

# In the session, so that guests can skip too.
SKIPPED = "skipped:{}"
SKIPS_KEPT = 500


@never_cache
def play(request: HttpRequest, slug: str) -> HttpResponse:
    """Leads to the next question's own address, where a reload finds it and its draft again."""
    character = get_character(request.user, slug)
    key = SKIPPED.format(character.pk)
    skipped = request.session.get(key, [])
    if request.method == "POST":
        skip = number_in(request.POST, "skip")
        request.session[key] = [*skipped, skip][-SKIPS_KEPT:] if skip else []
        return redirect(request.path)
    if question := next_question(character, request.user, skipped):
        return redirect("play_question", slug, question)
    return render_character_page(request, "roleplay/play.html", character, "play", skipped=skipped)


@never_cache
def play_question(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug)
    question = get_object_or_404(shown_questions(character), pk=pk)
    form, onward = AnswerForm(submitted(request)), reverse("play", args=[slug])
    if not (form.is_bound or playable_questions(character, request.user).filter(pk=pk).exists()):
        return redirect(onward)
    return send_answer(request, form, question, then=onward) or render_character_page(
        request,
        "roleplay/play.html",
        character,
        "play",
        question=question,
        parent=followed_answer(question),
        form=form,
    )


@never_cache
def match(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    answer = next_to_judge(character, request.user)
    return render_character_page(
        request,
        "roleplay/match.html",
        character,
        "match",
        answer=answer,
        parent=answer and followed_answer(answer.question),
    )


@require_POST
def judge(request: HttpRequest, slug: str) -> HttpResponse:
    if not isinstance(request.user, User):
        return to_sign_in(request, reverse("match", args=[slug]))
    character = get_character(request.user, slug, Need.POST)
    limits.enforce(request, "like")
    # Words that were edited or removed since they were dealt are simply passed over.
    dealt = visible_answers(character).filter(revision=number_in(request.POST, "revision"))
    if answer := dealt.first():
        judge_answer(answer, request.user, request.POST.get("liked") == "1")
    return redirect("match", slug)

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from roleplay.actions.posts import set_official
from roleplay.forms import AnswerForm, QuestionForm
from roleplay.models import User
from roleplay.queries.characters import Need, get_character
from roleplay.queries.feeds import followed_answer
from roleplay.queries.posts import (
    answers_to,
    follow_ups_to,
    readable_questions,
    shown_answers,
    visible_answers,
)
from roleplay.views.held_posts import submitted
from roleplay.views.layout import render_character_page, to_sign_in
from roleplay.views.paging import page_of
from roleplay.views.posting import send_answer, send_question


def question_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug)
    question = get_object_or_404(readable_questions(character).select_related("author"), pk=pk)
    form = AnswerForm(submitted(request))
    return send_answer(request, form, question, then=request.path) or render_character_page(
        request,
        "roleplay/question.html",
        character,
        "posts",
        question=question,
        parent=followed_answer(question),
        page=page_of(request, answers_to(question, request.user)),
        form=form,
    )


def answer_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug)
    answer = get_object_or_404(shown_answers(character, request.user), pk=pk)
    form = QuestionForm(submitted(request))
    return send_question(request, form, character, answer) or render_character_page(
        request,
        "roleplay/answer.html",
        character,
        "posts",
        answer=answer,
        page=page_of(request, follow_ups_to(answer)),
        form=form,
        answer_form=AnswerForm(),
    )


@require_POST
def pin(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    if not isinstance(request.user, User):
        return to_sign_in(request, reverse("answer", args=[slug, pk]))
    character = get_character(request.user, slug, Need.MANAGE)
    answer = get_object_or_404(visible_answers(character), pk=pk)
    official = request.POST.get("official") == "1"
    set_official(answer, official, request.user, request.POST.get("revision"))
    return redirect("question", slug, answer.question_id)

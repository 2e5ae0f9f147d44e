from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from roleplay.actions.posts import ask_question, post_answer, set_official
from roleplay.forms import AnswerForm, QuestionForm
from roleplay.models import Answer, User
from roleplay.queries.characters import Need, get_character
from roleplay.queries.posts import (
    answers_to,
    follow_ups_to,
    shown_answers,
    shown_questions,
    visible_answers,
)
from roleplay.views.layout import render_character_page, to_sign_in
from roleplay.views.paging import page_of


def submit_question(
    request: HttpRequest, slug: str, form: QuestionForm, parent: Answer | None = None
) -> HttpResponse | None:
    """Where to go next, or None if the form is refused."""
    if not isinstance(request.user, User):
        return to_sign_in(request, request.path)
    character = get_character(request.user, slug, Need.POST)
    if not form.is_valid():
        return None
    question, is_new = ask_question(character, request.user, form.cleaned_data["text"], parent)
    if is_new:
        messages.success(request, _("Your question is posted."))
    else:
        messages.info(request, _("Someone has asked this already. Here it is."))
    return redirect(question)


def question_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    form = AnswerForm(request.POST if request.method == "POST" else None)
    if form.is_bound and not request.user.is_authenticated:
        return to_sign_in(request, request.path)
    character = get_character(request.user, slug, Need.POST if form.is_bound else Need.READ)
    question = get_object_or_404(shown_questions(character), pk=pk)
    if isinstance(request.user, User) and form.is_valid():
        post_answer(question, request.user, **form.cleaned_data)
        messages.success(request, _("Your answer is posted. Thank you!"))
        return redirect(question)
    return render_character_page(
        request,
        "roleplay/question.html",
        character,
        "posts",
        question=question,
        parent=question.parent_id
        and visible_answers(character).filter(pk=question.parent_id).first(),
        page=page_of(request, answers_to(question, request.user)),
        form=form,
    )


def answer_page(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug)
    answer = get_object_or_404(shown_answers(character, request.user), pk=pk)
    form = QuestionForm(request.POST if request.method == "POST" else None)
    if form.is_bound and (response := submit_question(request, slug, form, answer)):
        return response
    page = page_of(request, follow_ups_to(answer))
    return render_character_page(
        request, "roleplay/answer.html", character, "posts", answer=answer, page=page, form=form
    )


@require_POST
def pin(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    if not request.user.is_authenticated:
        return to_sign_in(request, reverse("answer", args=[slug, pk]))
    character = get_character(request.user, slug, Need.MANAGE)
    answer = get_object_or_404(visible_answers(character), pk=pk)
    set_official(answer, request.POST.get("official") == "1")
    return redirect("question", slug, answer.question_id)

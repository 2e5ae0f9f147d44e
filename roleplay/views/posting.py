"""Sending a question or an answer, from whichever page. Each gives None if the form is refused."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from roleplay import limits
from roleplay.actions.posts import ask_question, post_answer
from roleplay.forms import AnswerForm, QuestionForm, refusals_shown_in
from roleplay.models import Answer, Character, Question, User
from roleplay.queries.characters import Need, refuse_unless_allowed
from roleplay.views.held_posts import hold


def send_question(
    request: HttpRequest, form: QuestionForm, character: Character, parent: Answer | None = None
) -> HttpResponse | None:
    if not form.is_valid():
        return None
    if not isinstance(request.user, User):
        return hold(request, form)
    refuse_unless_allowed(request.user, character, Need.POST)
    with refusals_shown_in(form):
        limits.enforce(request, "post")
        question, is_new = ask_question(character, request.user, parent=parent, **form.cleaned_data)
        if is_new:
            news = _("Your question is posted. We will tell you when it is answered.")
        else:
            news = _("Someone has asked this already. We will tell you of new answers.")
        # The tag names the draft that the browser may now forget.
        messages.success(
            request, news, extra_tags=f"ask-{character.pk}-{parent.pk if parent else ''}"
        )
        return redirect(question)
    return None


def send_answer(
    request: HttpRequest, form: AnswerForm, question: Question, then: str
) -> HttpResponse | None:
    if not form.is_valid():
        return None
    if not isinstance(request.user, User):
        return hold(request, form)
    refuse_unless_allowed(request.user, question.character, Need.POST)
    with refusals_shown_in(form):
        limits.enforce(request, "post")
        answer, _is_new = post_answer(question, request.user, **form.cleaned_data)
        if answer.is_approved:
            news = _("Your answer is posted. Thank you!")
        else:
            news = _(
                "Your answer is posted! The bot says it in your own chat now, and in everyone's "
                "once a moderator approves it or established fans like it."
            )
        messages.success(request, news, extra_tags=f"answer-{question.pk}")
        return redirect(then)
    return None

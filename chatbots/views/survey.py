"""The questionnaire of the 2018 paper's section 2.6."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST
from django_stubs_ext import StrOrPromise

from chatbots.actions.survey import answer_survey, decline_survey
from chatbots.queries.survey import SCALE, own_scores
from roleplay.models import User
from roleplay.queries.characters import get_character
from roleplay.views.layout import is_htmx, render_character_page


class Score(forms.TypedChoiceField):
    def __init__(self, label: StrOrPromise, lowest: StrOrPromise, highest: StrOrPromise) -> None:
        message = _("Choose a number from 1 to 5.")
        super().__init__(
            label=label,
            choices=[(score, score) for score in SCALE],
            coerce=int,
            widget=forms.RadioSelect,
            error_messages={"required": message, "invalid_choice": message},
        )
        self.lowest, self.highest = lowest, highest


class SurveyForm(forms.Form):
    usability = Score(
        _("How do you rate the usability of this site?"), _("Hard to use"), _("Easy to use")
    )
    willingness = Score(
        _("Would you be willing to use this site again?"), _("Not willing"), _("Very willing")
    )
    enjoyment = Score(
        _("Did you enjoy role playing on this site?"), _("Did not enjoy it"), _("Enjoyed it a lot")
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def survey_page(request: HttpRequest, slug: str) -> HttpResponse:
    assert isinstance(request.user, User)
    character = get_character(request.user, slug)
    given = request.POST if request.method == "POST" else None
    form = SurveyForm(given, initial=own_scores(character, request.user))
    if form.is_valid():
        answer_survey(character, request.user, form.cleaned_data)
        messages.success(request, _("Thank you for answering the survey!"))
        return redirect(character)
    return render_character_page(request, "chatbots/survey.html", character, "survey", form=form)


@login_required
@require_POST
def decline(request: HttpRequest, slug: str) -> HttpResponse:
    assert isinstance(request.user, User)
    character = get_character(request.user, slug)
    decline_survey(character, request.user)
    return HttpResponse() if is_htmx(request) else redirect(character)

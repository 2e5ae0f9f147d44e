"""Open to whoever has the address. Of the character, they show the name and nothing more."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from chatbots.models import Rater, RaterLink, Study
from chatbots.studies.forms import JoinForm
from chatbots.studies.rating import join, next_sheet, save_ratings
from roleplay import limits
from roleplay.views.layout import is_htmx


def rater_page(
    request: HttpRequest, name: str, study: Study, status: int = 200, **context: object
) -> HttpResponse:
    context |= {"study": study, "name": study.character.name, "language": study.character.language}
    return render(request, f"studies/{name}.html", context, status=status)


def not_open(request: HttpRequest, study: Study) -> HttpResponse:
    return rater_page(request, "not_open", study, 409 if request.method == "POST" else 200)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join_study(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(RaterLink.objects.select_related("study__character"), token=token)
    study, remembered = link.study, f"rater of study {link.study_id}"
    if not study.is_open:
        return not_open(request, study)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            limits.enforce(request, "post")
            rater = join(link, form.cleaned_data["knowledge"])
        except ValidationError as error:
            form.add_error(None, error)
        else:
            request.session[remembered] = rater.token
            return redirect(rater)
    # Offered and not forced, since a lab's raters may share one browser.
    last = study.raters.filter(token=request.session.get(remembered), link__isnull=False).first()
    return rater_page(request, "join", study, 400 if form.errors else 200, form=form, last=last)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def rate(request: HttpRequest, token: str) -> HttpResponse:
    admitted = Rater.objects.filter(link__isnull=False).select_related("study__character")
    rater, errors = get_object_or_404(admitted, token=token), []
    if not rater.study.is_open:
        return not_open(request, rater.study)
    if request.method == "POST":
        try:
            save_ratings(rater, request.POST)
        except ValidationError as error:
            errors = error.messages
        else:
            return HttpResponse(status=204) if is_htmx(request) else redirect(rater)
    return rater_page(
        request,
        "rate",
        rater.study,
        400 if errors else 200,
        errors=errors,
        sheet=next_sheet(rater),
        pseudonym=rater.pseudonym,
        address=request.build_absolute_uri(request.path),
    )

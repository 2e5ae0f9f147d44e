"""Setting a study up and running it, for researchers and owners."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from chatbots.models import Study, StudyProtocol
from chatbots.studies import running
from chatbots.studies.forms import LinkForm, OutsideSystemForm, StudyForm
from chatbots.studies.queries import get_study, preparation, studies_of
from chatbots.studies.rating import raters_with_progress
from chatbots.studies.setting_up import create_study
from roleplay.queries.characters import Need, get_character
from roleplay.queries.releases import finished_releases
from roleplay.views.layout import is_htmx, render_character_page
from roleplay.views.paging import page_of


def study_page(request: HttpRequest, name: str, study: Study, **context: Any) -> HttpResponse:
    context |= {"study": study, "section": name}
    return render_character_page(
        request, f"studies/{name}.html", study.character, "studies", **context
    )


@login_required
@require_safe
def study_list(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.RESEARCH)
    page, has_release = (
        page_of(request, studies_of(character)),
        finished_releases(character).exists(),
    )
    return render_character_page(
        request, "studies/list.html", character, "studies", page=page, has_release=has_release
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new_study(request: HttpRequest, slug: str, protocol: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.RESEARCH)
    if protocol not in StudyProtocol.values:
        raise Http404
    if not finished_releases(character).exists():
        return redirect("studies", slug)
    form = StudyForm(character, protocol, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            study = create_study(form.plan())
        except ValidationError as error:
            form.add_error(None, error)
        else:
            if (count := study.topics.count()) < form.plan().questions:
                notice = _("The test split has only %(count)d questions, so the study takes all.")
                messages.info(request, notice % {"count": count})
            return redirect(study)
    title = StudyProtocol(protocol).label
    return render_character_page(
        request, "studies/new.html", character, "studies", form=form, title=title
    )


def overview_page(request: HttpRequest, study: Study, form: OutsideSystemForm) -> HttpResponse:
    state, raters = preparation(study), raters_with_progress(study)
    links = study.links.annotate(joined=Count("raters")).order_by("pk")
    answered = Count("outputs__item__topic", distinct=True)
    return study_page(
        request,
        "overview",
        study,
        preparation=state,
        questions=study.topics.count(),
        systems=study.systems.annotate(answered=answered).order_by("kind", "pk"),
        can_change=all(each.rater.is_excluded for each in raters),
        raters=raters,
        links=[(link, request.build_absolute_uri(link.get_absolute_url())) for link in links],
        link_form=LinkForm(),
        form=form,
    )


@login_required
@require_safe
def overview(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    if not is_htmx(request):
        return overview_page(request, study, OutsideSystemForm(study))
    if (state := preparation(study)).is_pending:
        return study_page(request, "preparation", study, preparation=state)
    return HttpResponseClientRedirect(study.get_absolute_url())


@require_POST
def add_system(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    form = OutsideSystemForm(study, request.POST, request.FILES)
    if form.is_valid():
        given = form.cleaned_data
        with TemporaryDirectory() as folder:
            path = Path(folder, "answers")
            with path.open("wb") as copy:
                copy.writelines(given["file"].chunks())
            try:
                count = running.add_outside_system(
                    study, given["name"], path, writes=given.get("writes", False)
                )
            except ValidationError as error:
                form.add_error(None, error)
            else:
                notice = _("%(name)s answers %(count)d of the %(all)d questions.")
                figures = {"name": given["name"], "count": count, "all": study.topics.count()}
                messages.success(request, notice % figures)
                return redirect(study)
    return overview_page(request, study, form)


@require_POST
def remove_system(request: HttpRequest, slug: str, pk: int, system: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    if not (chosen := get_object_or_404(study.systems, pk=system)).is_outside:
        raise Http404
    try:
        running.remove_outside_system(chosen)
    except ValidationError as error:
        messages.error(request, error.message)
    return redirect(study)


@require_POST
def add_link(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    try:
        running.make_link(study, LinkForm().fields["note"].clean(request.POST.get("note")))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    return redirect(study)


@require_POST
def revoke(request: HttpRequest, slug: str, pk: int, link: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    running.revoke_link(get_object_or_404(study.links, pk=link))
    messages.success(request, _("The link no longer works. Its raters' ratings are kept."))
    return redirect(study)


@require_POST
def exclude(request: HttpRequest, slug: str, pk: int, number: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    running.set_excluded(get_object_or_404(study.raters, number=number), "on" in request.POST)
    return redirect(study)


@require_POST
def prepare(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    running.prepare_again(study)
    return redirect(study)


@require_POST
def close(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    study = get_study(request.user, slug, pk)
    running.set_closed(study, "on" in request.POST)
    return redirect(study)


@require_POST
def delete(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    running.delete_study(get_study(request.user, slug, pk))
    messages.success(request, _("The study is deleted."))
    return redirect("studies", slug)

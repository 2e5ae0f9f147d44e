"""The page for imports, exports and releases."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.core.files.uploadhandler import TemporaryFileUploadHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_POST, require_safe

from roleplay.actions.releases import create_release
from roleplay.actions.uploads import confirm_upload, drop_upload, start_upload
from roleplay.exchange.downloads import export_download, release_download
from roleplay.exchange.forms import ExportForm
from roleplay.exchange.reading import MAX_BYTES, MAX_MEGABYTES, MAX_ROWS, check_size
from roleplay.models import Character
from roleplay.queries.characters import Need, get_character
from roleplay.queries.releases import finished_releases, withdrawn_releases
from roleplay.queries.uploads import upload_and_job
from roleplay.views.layout import refusals_as_messages, render_character_page
from roleplay.views.paging import page_of

# What a request holds beside its file.
FORM_BYTES = 10_000


def import_context(character: Character) -> dict[str, Any]:
    upload, job = upload_and_job(character)
    limits = {"bytes": MAX_BYTES, "megabytes": MAX_MEGABYTES, "rows": MAX_ROWS}
    return {"upload": upload, "job": job, "limits": limits}


def show_page(request: HttpRequest, character: Character, form: ExportForm) -> HttpResponse:
    page = page_of(request, finished_releases(character))
    return render_character_page(
        request,
        "exchange/data.html",
        character,
        "data",
        form=form,
        page=page,
        withdrawn=withdrawn_releases(character) if page.items else set(),
        **import_context(character),
    )


@login_required
@require_safe
def data_page(request: HttpRequest, slug: str) -> HttpResponse:
    return show_page(request, get_character(request.user, slug, Need.RESEARCH), ExportForm())


@login_required
@require_safe
def export(request: HttpRequest, slug: str) -> HttpResponseBase:
    character = get_character(request.user, slug, Need.RESEARCH)
    form = ExportForm(request.GET)
    if not form.is_valid():
        return show_page(request, character, form)
    return export_download(character, form)


@login_required
@require_POST
def new_release(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.RESEARCH)
    with refusals_as_messages(request):
        number = create_release(character).number
        messages.success(request, _("Release %(number)d is ready.") % {"number": number})
    return redirect("data", slug)


@login_required
@require_safe
def release(request: HttpRequest, slug: str, number: int) -> HttpResponseBase:
    character = get_character(request.user, slug, Need.RESEARCH)
    return release_download(get_object_or_404(finished_releases(character), number=number))


# The middleware's check would receive the whole file, from anyone, before this could refuse it.
@csrf_exempt
@login_required
@require_POST
def upload(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    with refusals_as_messages(request):
        check_size(int(request.META.get("CONTENT_LENGTH") or 0) - FORM_BYTES)
        # In place of the handlers that keep other requests small.
        request.upload_handlers = [TemporaryFileUploadHandler(request)]
        return receive_file(request, character)
    return redirect("data", slug)


@csrf_protect
def receive_file(request: HttpRequest, character: Character) -> HttpResponse:
    if not (file := request.FILES.get("file")):
        raise ValidationError(_("Choose a file to import."))
    start_upload(character, file)
    return redirect("data", character.slug)


@login_required
@require_safe
def import_status(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    context = {"character": character, **import_context(character)}
    return render(request, "exchange/import.html", context)


@login_required
@require_POST
def decide_on_upload(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    with refusals_as_messages(request):
        if "confirm" in request.POST:
            confirm_upload(character, pk)
        else:
            drop_upload(character, pk=pk)
    return redirect("data", slug)

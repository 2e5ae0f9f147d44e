from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from roleplay.actions.characters import create_character, update_character
from roleplay.forms import CharacterForm, NewCharacterForm, refusals_shown_in
from roleplay.models import User
from roleplay.queries.characters import Need, get_character, visible_characters
from roleplay.views.layout import render_character_page
from roleplay.views.paging import page_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    page = page_of(request, visible_characters(request.user))
    return render(request, "roleplay/home.html", {"page": page})


@login_required
def new_character(request: HttpRequest) -> HttpResponse:
    if not (isinstance(request.user, User) and request.user.is_superuser):
        raise PermissionDenied(_("Only an admin can create a character."))
    form = NewCharacterForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with refusals_shown_in(form):
            return redirect(create_character(request.user, **form.cleaned_data))
    status = 400 if form.errors else 200
    return render(request, "roleplay/new_character.html", {"form": form}, status=status)


@login_required
def edit_character(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    form = CharacterForm(
        request.POST or None, request.FILES or None, initial=model_to_dict(character)
    )
    if form.is_valid():
        with refusals_shown_in(form):
            update_character(character, **form.cleaned_data)
            return redirect(character)
        character.refresh_from_db()
    return render_character_page(
        request, "roleplay/edit_character.html", character, "edit", form=form
    )


@require_safe
def portrait(request: HttpRequest, slug: str) -> FileResponse:
    character = get_character(request.user, slug)
    if not character.portrait:
        raise Http404
    return FileResponse(
        character.portrait.open("rb"),
        content_type="image/webp",
        headers={"Cache-Control": "private, max-age=86400"},
    )

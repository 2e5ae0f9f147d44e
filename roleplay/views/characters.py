from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from roleplay.actions.characters import create_character, set_emotion_portraits, update_character
from roleplay.actions.ready_questions import add_questions, ready_questions
from roleplay.forms import (
    CharacterForm,
    EmotionPortraitsForm,
    NewCharacterForm,
    QuestionListForm,
    refusals_shown_in,
)
from roleplay.models import User
from roleplay.models.posts import EMOTION_CHOICES
from roleplay.queries.characters import Need, get_character, visible_characters
from roleplay.views.layout import render_character_page
from roleplay.views.paging import page_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    page = page_of(request, visible_characters(request.user))
    palettes = {character.palette for character in page.items}
    return render(request, "roleplay/home.html", {"page": page, "palettes": palettes})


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


@login_required
def edit_portraits(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = EmotionPortraitsForm(*sent)
    if form.is_valid():
        with refusals_shown_in(form):
            set_emotion_portraits(character, form.changes())
            messages.success(request, _("The portraits are saved."))
            return redirect(request.path)
    return render_character_page(request, "roleplay/portraits.html", character, "edit", form=form)


@login_required
def ready_questions_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    sent = {"lines": ready_questions(character.language)} if "ready" in request.POST else None
    form = QuestionListForm(sent or request.POST or None)
    if form.is_valid():
        with refusals_shown_in(form):
            added = add_questions(character, form.cleaned_data["lines"])
            news = _("Questions added: %(added)d.") % {"added": added}
            messages.success(request, news, extra_tags="" if sent else f"lines-{character.pk}")
            return redirect(request.path)
    return render_character_page(
        request, "roleplay/ready_questions.html", character, "edit", form=form
    )


@require_safe
def about(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug)
    faces = [face for face in EMOTION_CHOICES if face[0] in character.emotion_portraits]
    return render_character_page(request, "roleplay/about.html", character, "about", faces=faces)

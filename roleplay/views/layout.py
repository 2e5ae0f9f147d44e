"""What the pages of a character share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRedirect

from roleplay.models import Character
from roleplay.queries.characters import Need, staff_needs

# The menu of staff pages: URL name, tab, label, and the needs of which any one admits.
STAFF_PAGES = [
    ("dashboard", "dashboard", _("Dashboard"), {Need.MODERATE, Need.RESEARCH}),
    ("moderation", "moderation", _("Moderation"), {Need.MODERATE}),
    ("members", "members", _("Members and rules"), {Need.MANAGE}),
    ("bot", "bot", _("Bot"), {Need.MANAGE}),
    ("emotions", "emotions", _("Emotions"), {Need.RESEARCH}),
    ("studies", "studies", _("Studies"), {Need.RESEARCH}),
    ("data", "data", _("Import and export"), {Need.RESEARCH}),
    ("api_keys", "api_keys", _("API and download"), {Need.RESEARCH}),
    ("edit_character", "edit", _("Character settings"), {Need.MANAGE}),
]


def render_character_page(
    request: HttpRequest, template: str, character: Character, tab: str, **context: Any
) -> HttpResponse:
    """For templates that extend `character_layout.html`. A refused `form` makes the status 400."""
    form = context.get("form")
    allowed = staff_needs(request.user, character)
    context |= {
        "character": character,
        "tab": tab,
        "can_manage": Need.MANAGE in allowed,
        "can_moderate": Need.MODERATE in allowed,
        "can_research": Need.RESEARCH in allowed,
        "staff_pages": [page for *page, needs in STAFF_PAGES if needs & allowed],
        "on_staff_page": any(tab == page[1] for page in STAFF_PAGES),
    }
    refused = isinstance(form, BaseForm) and form.errors
    return render(request, template, context, status=400 if refused else 200)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For buttons, which have no field to show a refusal beside."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def to_sign_in(request: HttpRequest, then: str) -> HttpResponse:
    response = redirect_to_login(then)
    # htmx would follow a redirect and put the sign-in page in place of a button.
    return HttpResponseClientRedirect(response.url) if is_htmx(request) else response

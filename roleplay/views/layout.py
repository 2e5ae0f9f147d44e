"""What the pages of a character share."""

from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from roleplay.models import Character
from roleplay.queries.characters import Need, staff_needs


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
    }
    refused = isinstance(form, BaseForm) and form.errors
    return render(request, template, context, status=400 if refused else 200)


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def to_sign_in(request: HttpRequest, then: str) -> HttpResponse:
    response = redirect_to_login(then)
    # htmx would follow a redirect and put the sign-in page in place of a button.
    return HttpResponseClientRedirect(response.url) if is_htmx(request) else response

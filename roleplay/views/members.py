"""The owner's page for who may enter and on what terms, and the pages that those fans see."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.db.models import Case, Count, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from roleplay.actions import members
from roleplay.actions.rules import set_newcomer_rules, set_visibility
from roleplay.actions.terms import publish_terms
from roleplay.forms import refusals_shown_in
from roleplay.models import Character, InviteLink, Role, User
from roleplay.queries.characters import Need, get_character, staff_needs
from roleplay.queries.fans import refuse_banned
from roleplay.queries.rules import rules_of
from roleplay.queries.terms import current_terms, default_terms
from roleplay.trust_forms import InviteForm, NewcomerForm, RoleForm, TermsForm, VisibilityForm
from roleplay.views.accounts import signed_in
from roleplay.views.layout import refusals_as_messages, render_character_page, to_sign_in
from roleplay.views.paging import page_of


def give_role(character: Character, by: User, username: User, role: str) -> None:
    members.set_role(character, username, role, by)


# Each section's form, and the action that takes its fields.
SECTIONS: dict[str, tuple[type[forms.Form], Callable[..., Any]]] = {
    "visibility": (VisibilityForm, set_visibility),
    "invite": (InviteForm, members.create_invite_link),
    "role": (RoleForm, give_role),
    "newcomers": (NewcomerForm, set_newcomer_rules),
    "terms": (TermsForm, publish_terms),
}


def back_to_members(request: HttpRequest, character: Character) -> HttpResponse:
    """Or home, for an owner who has just stepped down."""
    if Need.MANAGE in staff_needs(request.user, character):
        return redirect("members", character.slug)
    return redirect("home")


@login_required
@never_cache
def members_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    rules = rules_of(character)
    initial = {**vars(rules), **vars(current_terms(character)), "visibility": character.visibility}
    shown = {name: form_class(initial=initial) for name, (form_class, _save) in SECTIONS.items()}
    form = None
    if request.method == "POST":
        if (name := request.POST.get("section", "")) not in SECTIONS:
            raise BadRequest
        form_class, save = SECTIONS[name]
        form = shown[name] = form_class(request.POST)
        if form.is_valid():
            with refusals_shown_in(form):
                save(character, signed_in(request), **form.cleaned_data)
                messages.success(request, _("Saved."))
                return back_to_members(request, character)
        messages.error(request, _("That was not saved. The reason is shown below."))
    staff_first = Case(When(role=Role.FAN, then=1), default=0)
    memberships = character.memberships.select_related("user").order_by(staff_first, "-pk")
    links = character.invite_links.annotate(joined=Count("members")).order_by("-pk")
    return render_character_page(
        request,
        "moderation/members.html",
        character,
        "members",
        form=form,
        forms=shown,
        rules=rules,
        page=page_of(request, memberships),
        links=[(link, request.build_absolute_uri(link.get_absolute_url())) for link in links],
    )


@login_required
@require_POST
def remove_member(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    membership = get_object_or_404(character.memberships, pk=pk)
    with refusals_as_messages(request):
        members.remove_member(character, membership.user, signed_in(request))
        messages.success(request, _("Saved."))
    return back_to_members(request, character)


@login_required
@require_POST
def revoke_link(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    character = get_character(request.user, slug, Need.MANAGE)
    link = get_object_or_404(character.invite_links, pk=pk)
    with_members = request.POST.get("with_members") == "1"
    members.revoke_invite_link(link, signed_in(request), with_members=with_members)
    messages.success(request, _("The link no longer works."))
    return redirect("members", slug)


@never_cache
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    link = InviteLink.objects.filter(token=token).select_related("character").first()
    if link is None:
        return render(request, "moderation/invitation.html", status=404)
    refuse_banned(link.character, request.user)
    if request.method == "POST":
        if not isinstance(request.user, User):
            return to_sign_in(request, request.path)
        members.join(link, request.user)
    if link.character.memberships.filter(user=request.user.pk).exists():
        return redirect(link.character)
    return render(request, "moderation/invitation.html", {"name": link.character.name})


@require_safe
def terms_page(request: HttpRequest, slug: str, version: int | None = None) -> HttpResponse:
    character = get_character(request.user, slug)
    terms = current = current_terms(character)
    if version is not None:
        terms = get_object_or_404(character.terms, version=version) if version else default_terms()
    return render_character_page(
        request,
        "moderation/terms.html",
        character,
        "terms",
        terms=terms,
        others=[number for number in range(current.version + 1) if number != terms.version],
    )


@require_safe
def default_terms_page(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/default_terms.html", {"terms": default_terms()})

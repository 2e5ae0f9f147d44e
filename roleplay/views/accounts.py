from typing import cast

from allauth.account.forms import SignupForm
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from roleplay.actions.accounts import create_first_admin, delete_account, password_reset_link
from roleplay.forms import refusals_shown_in
from roleplay.models import Acceptance, User
from roleplay.queries.accounts import is_admin_token
from roleplay.queries.characters import visible_characters
from roleplay.queries.moderation import log_of
from roleplay.trust_forms import DeleteAccountForm, ResetLinkForm
from roleplay.views.paging import page_of


def signed_in(request: HttpRequest) -> User:
    """For views under `login_required`."""
    return cast(User, request.user)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


@never_cache
def first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not is_admin_token(token):
        raise PermissionDenied(_("This link is wrong or has already been used."))
    form = SignupForm(request.POST or None)
    del form.fields["email"]
    if form.is_valid():
        username, password = form.cleaned_data["username"], form.cleaned_data["password1"]
        login(request, create_first_admin(token, username, password))
        messages.success(request, _("You are now this site's admin."))
        return redirect("home")
    return render(request, "roleplay/first_admin.html", {"form": form})


@login_required
@require_safe
def my_account(request: HttpRequest) -> HttpResponse:
    accepted = Acceptance.objects.filter(
        user=signed_in(request), character__in=visible_characters(request.user)
    )
    page = page_of(request, accepted.select_related("character").order_by("-pk"))
    return render(request, "account/my_account.html", {"page": page})


@login_required
@sensitive_post_parameters()
def delete_my_account(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    form = DeleteAccountForm(user, posted(request))
    if form.is_valid():
        with refusals_shown_in(form):
            delete_account(user, keep_posts=form.cleaned_data["posts"] == "keep")
            logout(request)
            messages.success(request, _("Your account is deleted. Thank you for taking part."))
            return redirect("home")
    status = 400 if form.errors else 200
    return render(request, "account/delete.html", {"form": form}, status=status)


@login_required
@never_cache
def reset_passwords(request: HttpRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied(_("Only an admin can reset passwords."))
    form, link = ResetLinkForm(posted(request)), None
    if form.is_valid():
        path = password_reset_link(form.cleaned_data["username"], signed_in(request))
        link = request.build_absolute_uri(path)
    context = {"form": form, "link": link, "page": page_of(request, log_of(None))}
    return render(request, "account/reset_links.html", context, status=400 if form.errors else 200)

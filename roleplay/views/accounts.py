from allauth.account.forms import SignupForm
from django.contrib import messages
from django.contrib.auth import login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from roleplay.actions.accounts import create_first_admin
from roleplay.queries.accounts import is_admin_token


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

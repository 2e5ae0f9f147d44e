"""A guest's post waits in their session, and is sent when they come back signed in."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

KEY = "held_post"


def hold(request: HttpRequest, form: BaseForm) -> HttpResponse:
    token = secrets.token_urlsafe(8)
    data = {name: form[name].data for name in form.fields}
    request.session[KEY] = {"token": token, "path": request.path, "data": data}
    messages.info(request, _("One more step. What you wrote is posted as soon as you are in."))
    # A form that was drawn for a signed-in fan comes from an expired sign-in.
    entrance = "account_login" if "has_account" in request.POST else "account_signup"
    return redirect_to_login(f"{request.path}?send={token}", entrance)


def submitted(request: HttpRequest) -> Mapping[str, Any] | None:
    """The form data of this request, or the held post that its address calls for."""
    if request.method == "POST":
        return request.POST
    held = request.session.get(KEY) if request.user.is_authenticated else None
    if held and (held["path"], held["token"]) == (request.path, request.GET.get("send")):
        return dict(request.session.pop(KEY)["data"])
    return None

"""The page from which a bot goes into other tools: by a key, or as a download."""

from typing import Any, cast

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from chatbots.actions.api_keys import create_key, revoke_key
from chatbots.download_response import download_response
from chatbots.models import GENERATOR, ApiKey
from chatbots.queries.api_keys import keys_managed_by, models_of
from chatbots.queries.downloads import bot_archive
from chatbots.queries.versions import live_version
from roleplay.limits import TooFast
from roleplay.models import Character, User
from roleplay.queries.characters import Need, get_character
from roleplay.views.layout import render_character_page


class KeyForm(forms.Form):
    name = forms.CharField(
        label=_("What is it for?"), max_length=ApiKey._meta.get_field("name").max_length
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        most = settings.LIMITS_PER_MINUTE["chat"]
        self.fields["per_minute"] = forms.IntegerField(
            label=_("Calls a minute"), min_value=1, max_value=most, initial=most, required=False
        )

    def clean_per_minute(self) -> int:
        return int(self.cleaned_data["per_minute"] or self.fields["per_minute"].initial)


def offer(character: Character, *, with_generator: bool) -> dict[str, Any]:
    try:
        return {"size": len(bot_archive(character, with_generator=with_generator))}
    except ValidationError as error:
        return {"refusal": error.messages[0]}


def show_page(request: HttpRequest, character: Character, **context: Any) -> HttpResponse:
    context.setdefault("form", KeyForm())
    context |= {
        "keys": keys_managed_by(cast(User, request.user), character),
        "models": models_of(Character.objects.filter(pk=character.pk)),
        "base_url": request.build_absolute_uri("/v1"),
        "whole": offer(character, with_generator=True),
    }
    if live_version(character, GENERATOR):
        context["ranker_only"] = offer(character, with_generator=False)
    return render_character_page(
        request, "chatbots/api_keys.html", character, "api_keys", **context
    )


@never_cache
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def keys_page(request: HttpRequest, slug: str) -> HttpResponse:
    character = get_character(request.user, slug, Need.RESEARCH)
    form = KeyForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            secret = create_key(character, cast(User, request.user), **form.cleaned_data)
        except ValidationError as error:
            form.add_error(None, error)
        else:
            # No redirect, which would have to keep the secret in a session or a cookie.
            return show_page(request, character, secret=secret)
    return show_page(request, character, form=form)


@login_required
@require_POST
def revoke(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    character = get_character(request.user, slug, Need.RESEARCH)
    revoke_key(get_object_or_404(keys_managed_by(cast(User, request.user), character), pk=id))
    messages.success(request, _("The key no longer works."))
    return redirect("api_keys", slug)


@login_required
@require_safe
def download_bot(request: HttpRequest, slug: str) -> HttpResponseBase:
    character = get_character(request.user, slug, Need.RESEARCH)
    try:
        return download_response(
            request, character, with_generator="ranker_only" not in request.GET
        )
    except TooFast:
        raise
    except ValidationError:
        # The page gives the reason.
        response = show_page(request, character)
        response.status_code = 409
        return response

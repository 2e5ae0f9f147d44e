"""Where allauth's behaviour is ours."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpRequest
from rest_framework.authtoken.models import Token

from roleplay.limits import TooFast
from roleplay.models import User


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def set_password(self, user: User, password: str) -> None:
        """Whoever knew the old password may have fetched the API token with it."""
        super().set_password(user, password)
        Token.objects.filter(user=user).delete()


class SocialAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_app(self, *args: Any, **kwargs: Any) -> Any:
        try:
            return super().get_app(*args, **kwargs)
        except ObjectDoesNotExist as error:
            raise Http404 from error

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Any:
        """Takes nothing from the other site: fans choose the name that they post under."""
        return sociallogin.user

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> Any:
        """allauth limits only its own sign-up page."""
        if not ratelimit.consume(request, action="signup"):
            raise TooFast
        return super().save_user(request, sociallogin, form)

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        # The account's id is all that signing in needs.
        sociallogin.account.extra_data = {}
        if sociallogin.account.pk:
            sociallogin.account.save(update_fields=["extra_data"])

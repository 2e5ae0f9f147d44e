"""The settings for signing in with another site. Each is off until it has an id and a secret."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.core.exceptions import ImproperlyConfigured


class Provider(NamedTuple):
    id: str
    name: str
    # Enough to tell one person from another, and no e-mail address.
    scope: list[str]
    # Browsers check a form's redirects against the content security policy.
    origins: list[str]


PROVIDERS = (
    Provider("twitter_oauth2", "X", ["users.read", "tweet.read"], ["https://x.com"]),
    Provider("google", "Google", ["openid"], ["https://accounts.google.com"]),
    Provider("discord", "Discord", ["identify"], ["https://discord.com"]),
    Provider("line", "LINE", ["profile"], ["https://access.line.me"]),
)


def configured_providers(environ: Mapping[str, str]) -> dict[str, Any]:
    """allauth's SOCIALACCOUNT_PROVIDERS."""
    configured = {}
    for provider in PROVIDERS:
        names = [f"{provider.name.upper()}_CLIENT_{part}" for part in ("ID", "SECRET")]
        client_id, secret = (environ.get(name) for name in names)
        if bool(client_id) != bool(secret):
            raise ImproperlyConfigured(f"Set both {names[0]} and {names[1]}, or neither.")
        if client_id:
            app = {"name": provider.name, "client_id": client_id, "secret": secret}
            configured[provider.id] = {"APPS": [app], "SCOPE": provider.scope}
    return configured


def origins_of(configured: Mapping[str, Any]) -> list[str]:
    return [origin for each in PROVIDERS if each.id in configured for origin in each.origins]

import secrets
from contextlib import suppress

from django.core.exceptions import ValidationError
from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from chatbots.models import ApiKey
from chatbots.queries.api_keys import digest_of
from roleplay.actions.changes import lock_character
from roleplay.models import Character, User

MOST_KEYS = 20


@transaction.atomic
def create_key(character: Character, holder: User, name: str, per_minute: int) -> str:
    """Returns the secret, which is stored nowhere."""
    lock_character(character)
    if character.api_keys.filter(holder=holder).count() >= MOST_KEYS:
        raise ValidationError(
            _("You already have %(count)d keys here. Revoke one first.") % {"count": MOST_KEYS}
        )
    # Some tools refuse a key that does not begin as OpenAI's do.
    secret = f"sk-naka-{secrets.token_hex(32)}"
    character.api_keys.create(
        holder=holder,
        name=name,
        per_minute=per_minute,
        digest=digest_of(secret),
        ending=secret[-4:],
    )
    return secret


def revoke_key(key: ApiKey) -> None:
    key.delete()


def record_use(key: ApiKey) -> None:
    """By the day, so that replies do not wait for the database's writer."""
    if key.last_used_on != (today := timezone.localdate()):
        # A full disk must not silence the bot.
        with suppress(OperationalError):
            ApiKey.objects.filter(pk=key.pk).update(last_used_on=today)

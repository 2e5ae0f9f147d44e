from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character
from roleplay.actions.log import log
from roleplay.models import Character, Deed, Terms, User
from roleplay.queries.terms import current_terms
from roleplay.validation import validate_text

MAX_TERMS_LENGTH = 20_000
MAX_LICENCE_LENGTH = 200


@transaction.atomic
def publish_terms(character: Character, by: User, text: str, licence: str) -> Terms:
    """A new version, unless nothing has changed. Fans accept it with their next post."""
    validate_text(text, MAX_TERMS_LENGTH)
    validate_text(licence, MAX_LICENCE_LENGTH)
    lock_character(character)
    current = current_terms(character)
    if (current.text, current.licence) == (text, licence):
        return current
    terms = character.terms.create(version=current.version + 1, text=text, licence=licence)
    log(character, by, Deed.TERMS, detail=str(terms.version))
    return terms


def accept_terms(character: Character, fan: User, shown: int | str | None) -> int:
    """The current version, which the fan has accepted before or was `shown` with this post."""
    version = current_terms(character).version
    if character.acceptances.filter(user=fan, version=version).exists():
        return version
    # Version 0 is accepted by signing up.
    if version and str(shown) != str(version):
        raise ValidationError(
            _(
                "This character has contribution terms (version %(version)d) that you have not "
                "accepted yet. Read them, then post again."
            )
            % {"version": version},
            code="terms",
        )
    character.acceptances.create(user=fan, version=version)
    return version

"""How a character's community is run."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character, record_change
from roleplay.actions.log import log
from roleplay.models import Character, Deed, Rules, User, Visibility
from roleplay.queries.rules import rules_of
from roleplay.validation import validate_text

MOST_BLOCKED_WORDS = 1000
LONGEST_BLOCKED_WORD = 50


def change_rules(character: Character, **values: object) -> bool:
    """Whether any of them was different."""
    lock_character(character)
    rules = rules_of(character)
    if all(getattr(rules, name) == value for name, value in values.items()):
        return False
    Rules.objects.update_or_create(character=character, defaults=values)
    return True


@transaction.atomic
def set_visibility(character: Character, by: User, visibility: str) -> None:
    lock_character(character)
    character.refresh_from_db(fields=["visibility"])
    if character.visibility == visibility:
        return
    was_private = character.visibility == Visibility.INVITE_ONLY
    change_rules(character, is_paused_in_private=was_private and visibility == Visibility.PAUSED)
    character.visibility = Visibility(visibility)
    character.save(update_fields=["visibility"])
    log(character, by, Deed.VISIBILITY, detail=visibility)


@transaction.atomic
def set_newcomer_rules(
    character: Character,
    by: User,
    *,
    newcomers_wait: bool,
    likes_to_approve: int,
    answers_to_establish: int,
) -> None:
    """They apply from the next answer, like and approval on."""
    if change_rules(
        character,
        newcomers_wait=newcomers_wait,
        likes_to_approve=likes_to_approve,
        answers_to_establish=answers_to_establish,
    ):
        log(character, by, Deed.RULES)


@transaction.atomic
def set_blocked_words(character: Character, by: User, lines: str) -> None:
    words = list(dict.fromkeys(filter(None, map(str.strip, lines.splitlines()))))
    if len(words) > MOST_BLOCKED_WORDS:
        raise ValidationError(_("The limit is %(limit)d words.") % {"limit": MOST_BLOCKED_WORDS})
    for word in words:
        validate_text(word, LONGEST_BLOCKED_WORD, required=False)
    if change_rules(character, blocked_words="\n".join(words)):
        record_change(character)
        log(character, by, Deed.BLOCKED_WORDS)

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.db import transaction

from roleplay.actions.changes import record_change
from roleplay.actions.portraits import encode_portrait
from roleplay.models import Character, Role, User
from roleplay.validation import validate_text


@contextmanager
def errors_of(field: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise ValidationError({field: error}) from error


def fill(character: Character, portrait: File[bytes] | None, texts: dict[str, str]) -> None:
    for field, text in texts.items():
        with errors_of(field):
            validate_text(text, required=field == "name")
        setattr(character, field, text)
    if portrait:
        with errors_of("portrait"):
            character.portrait = encode_portrait(portrait)
    character.full_clean()


def create_character(
    owner: User | None, *, portrait: File[bytes] | None = None, **texts: str
) -> Character:
    """`texts` are `slug`, `name`, and optionally `language`, `description` and `unsure_reply`."""
    character = Character()
    fill(character, portrait, texts)
    with transaction.atomic():
        character.save()
        if owner:
            character.memberships.create(user=owner, role=Role.OWNER)
    return character


def update_character(
    character: Character, *, portrait: File[bytes] | None = None, **texts: str
) -> None:
    old_language, old_portrait = character.language, character.portrait.name
    fill(character, portrait, texts)
    with transaction.atomic():
        # Saving every field would put back a stale `changes`.
        character.save(update_fields=[*texts, *(["portrait"] if portrait else [])])
        if character.language != old_language:
            record_change(character)
        if portrait and old_portrait:
            transaction.on_commit(partial(character.portrait.storage.delete, old_portrait))

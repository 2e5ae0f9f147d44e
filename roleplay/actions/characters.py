from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial

from django.core.exceptions import ValidationError
from django.core.files.base import File
from django.db import transaction

from roleplay.actions.changes import lock_character, record_change
from roleplay.actions.portraits import encode_portrait
from roleplay.actions.ready_questions import add_questions, ready_questions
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
            validate_text(text, required=field in ("name", "colour"))
        setattr(character, field, text)
    if portrait:
        with errors_of("portrait"):
            character.portrait = encode_portrait(portrait)
    character.full_clean()


def create_character(
    owner: User | None,
    *,
    portrait: File[bytes] | None = None,
    with_questions: bool = False,
    **texts: str,
) -> Character:
    """`texts` are `slug`, `name`, and optionally the model's other text fields."""
    character = Character()
    fill(character, portrait, texts)
    with transaction.atomic():
        character.save()
        if owner:
            character.memberships.create(user=owner, role=Role.OWNER)
        if with_questions:
            add_questions(character, ready_questions(character.language))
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


def set_emotion_portraits(character: Character, uploads: Mapping[str, File[bytes] | None]) -> None:
    """By emotion. None removes a picture. If one upload is refused, nothing changes."""
    pictures = {}
    for emotion, upload in uploads.items():
        with errors_of(emotion):
            pictures[emotion] = upload and encode_portrait(upload)
    storage = character.portrait.storage
    with transaction.atomic():
        lock_character(character)
        character.refresh_from_db(fields=["emotion_portraits"])
        names = character.emotion_portraits
        for emotion, picture in pictures.items():
            if old := names.pop(emotion, None):
                transaction.on_commit(partial(storage.delete, old))
            if picture:
                names[emotion] = storage.save(f"portraits/{picture.name}", picture)
        character.save(update_fields=["emotion_portraits"])

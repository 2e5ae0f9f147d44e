"""Keys to the OpenAI-compatible API, and the models that each one reaches."""

import hashlib
from collections import defaultdict
from typing import NamedTuple

from django.db.models import Q, QuerySet

from chatbots.engine.method_names import METHODS, RANKER_METHODS
from chatbots.models import RANKER, ApiKey, Version
from roleplay.models import Character, User, Visibility
from roleplay.queries.characters import Need, staff_needs, visible_characters


class Model(NamedTuple):
    """OpenAI's word for what replies: here, one method of one character's bot."""

    character: Character
    method: str

    @property
    def id(self) -> str:
        return f"{self.character.slug}:{self.method}"


def digest_of(secret: str) -> str:
    """A secret is 256 random bits, so a quick hash is as safe as a slow one."""
    return hashlib.sha256(secret.encode()).hexdigest()


def working_key(secret: str) -> ApiKey | None:
    """A key works only while its holder could still make it."""
    keys = ApiKey.objects.filter(holder__is_active=True).select_related("holder", "character")
    key = keys.filter(digest=digest_of(secret)).first()
    return key if key and Need.RESEARCH in staff_needs(key.holder, key.character) else None


def keys_managed_by(user: User, character: Character) -> QuerySet[ApiKey]:
    keys = character.api_keys.select_related("holder")
    return keys if Need.MANAGE in staff_needs(user, character) else keys.filter(holder=user)


def characters_reached(key: ApiKey) -> QuerySet[Character]:
    """No other private character, so that one leaked key of an admin's does not open them all."""
    own_or_public = Q(pk=key.character_id) | Q(visibility=Visibility.PUBLIC)
    return visible_characters(key.holder).filter(own_or_public)


def models_of(characters: QuerySet[Character]) -> list[Model]:
    """Those that can reply now. Of the ranker's methods, only the rules wait for training."""
    ready: dict[int, set[str]] = defaultdict(lambda: set(RANKER_METHODS) - {"rules"})
    live = Version.objects.filter(character__in=characters, live_as__isnull=False)
    for character_id, part, methods in live.values_list("character", "part", "methods"):
        ready[character_id].update(RANKER_METHODS if part == RANKER else methods)
    return [
        Model(character, method)
        for character in characters
        for method in METHODS
        if method in ready[character.pk]
    ]

from collections.abc import Callable

from roleplay.models import Character
from roleplay.queries.rules import rules_of
from roleplay.text.blocking import finder_of


def blocked_in(character: Character) -> Callable[[str], bool]:
    """Whether a text holds one of the character's blocked words. One query for any texts."""
    return finder_of(rules_of(character).blocked_words)

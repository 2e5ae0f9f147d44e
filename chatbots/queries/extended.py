from collections.abc import Iterator

from chatbots.models import ExtendedPair
from roleplay.models import Character


def extended_posts(character: Character) -> Iterator[tuple[int, str]]:
    """For exports: each extended pair's revision and post."""
    pairs = ExtendedPair.objects.filter(revision__character=character).order_by("pk")
    return pairs.values_list("revision", "post").iterator()

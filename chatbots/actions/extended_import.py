"""Extended pairs that come back in an exported file."""

from collections.abc import Iterable

from chatbots.models import ExtendedPair
from roleplay.text.keys import text_hash


def add_extended_posts(posts: Iterable[tuple[int, str]]) -> None:
    """Each is a revision's primary key and a post. Those already there are left out."""
    ExtendedPair.objects.bulk_create(
        (ExtendedPair(revision_id=pk, post=post, key=text_hash(post)) for pk, post in posts),
        ignore_conflicts=True,
    )

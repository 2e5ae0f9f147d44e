"""Adding extended pairs from a corpus of posts and replies."""

import json
from collections.abc import Iterable
from itertools import islice
from tempfile import TemporaryFile

from django.db import transaction

from chatbots.engine.retrieval.extension import extend
from chatbots.models import ExtendedPair
from chatbots.queries.pairs import training_pairs
from roleplay.actions.changes import record_change
from roleplay.models import Character
from roleplay.text.keys import text_hash

BATCH_SIZE = 5000


def extend_pairs(character: Character, corpus: Iterable[tuple[str, str]]) -> int:
    """How many were added. Those that the character already has are left out."""
    stored = ExtendedPair.objects.filter(revision__character=character)
    before = stored.count()
    # The whole corpus is read first, so that a bad line near its end leaves nothing half added.
    with TemporaryFile("w+") as found:
        found.writelines(
            json.dumps(row) + "\n" for row in extend(training_pairs(character), corpus)
        )
        found.seek(0)
        while batch := [json.loads(line) for line in islice(found, BATCH_SIZE)]:
            ExtendedPair.objects.bulk_create(
                [
                    ExtendedPair(post=post, key=text_hash(post), revision_id=pk)
                    for post, pk in batch
                ],
                ignore_conflicts=True,
            )
    if added := stored.count() - before:
        with transaction.atomic():
            record_change(character)
    return added

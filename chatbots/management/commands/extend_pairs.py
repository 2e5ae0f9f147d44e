from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from chatbots.actions.extended import extend_pairs
from chatbots.management import corpus
from roleplay.management.base import SiteCommand


class Command(SiteCommand):
    help = (
        "Adds the posts of a corpus whose reply is nearly one of the character's repeated answers."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", type=Path, help=corpus.HELP)
        parser.add_argument("--character", required=True, metavar="SLUG")

    def handle(self, *args: Any, **options: Any) -> None:
        character = self.character(options["character"])
        rows = corpus.read_corpus(options["corpus"], character.language, self.progress)
        # A character with no repeated answer reads no rows, and a wrong file would go unnoticed.
        added = extend_pairs(character, chain([next(rows)], rows))
        self.stdout.write(f"Added {added} extended pairs to {character.slug}.")
        if added:
            self.progress("The bot uses them from its next training.")

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from roleplay.actions.characters import create_character
from roleplay.actions.imports import import_rows
from roleplay.exchange.reading import MAX_MEGABYTES, MAX_ROWS, read_import
from roleplay.management.base import SiteCommand
from roleplay.models import Character
from roleplay.text.languages import LANGUAGES


class Command(SiteCommand):
    help = (
        "Adds the pairs of a CSV, TSV, Excel or JSON Lines file to a character: all or none. "
        f"At most {MAX_MEGABYTES} MB and {MAX_ROWS:,} rows."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="with the columns question and answer")
        parser.add_argument("--character", required=True, metavar="SLUG", help="created if needed")
        parser.add_argument("--language", choices=LANGUAGES, help="of a new character (ja)")

    def handle(self, *args: Any, **options: Any) -> None:
        slug, language = options["character"], options["language"]
        existing = Character.objects.filter(slug=slug).first()
        if existing and language not in (None, existing.language):
            raise CommandError(f"The language of {slug} is {existing.language}, not {language}.")
        language = existing.language if existing else language or "ja"
        rows = read_import(options["file"], language)
        character = existing or create_character(None, slug=slug, name=slug, language=language)
        added, already_there = import_rows(
            character, rows, progress=lambda done, total: self.progress(f"{done} of {total} pairs")
        )
        self.stdout.write(
            f"Imported {added} pairs into {slug}; {already_there} were already there."
        )

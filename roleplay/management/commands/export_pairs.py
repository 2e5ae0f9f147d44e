from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from roleplay.exchange.writing import WRITERS
from roleplay.management.base import SiteCommand
from roleplay.queries.exports import exported_rows


class Command(SiteCommand):
    help = "Writes a character's pairs, with pseudonyms for their authors."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--character", required=True, metavar="SLUG")
        parser.add_argument("--format", choices=WRITERS, default="jsonl")
        parser.add_argument("--output", type=Path, metavar="PATH", help="standard output if absent")

    def handle(self, *args: Any, **options: Any) -> None:
        # Closes the cursor before the connection, should the reader stop early.
        with closing(exported_rows(self.character(options["character"]))) as rows:
            lines = WRITERS[options["format"]](rows)
            if options["output"]:
                with options["output"].open("w", encoding="utf-8", newline="") as file:
                    file.writelines(lines)
            else:
                self.stdout.writelines(lines)

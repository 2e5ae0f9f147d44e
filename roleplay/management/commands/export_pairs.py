import sys
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from roleplay.exchange.forms import ORIGIN_NAMES, ExportForm
from roleplay.exchange.rows import AUTHOR, LABELLER
from roleplay.exchange.trl_file import DEFAULT_MARGIN
from roleplay.exchange.writing import FORMATS
from roleplay.management.base import SiteCommand
from roleplay.queries.exports import export_file
from roleplay.text.emotions import EMOTIONS


class Command(SiteCommand):
    help = "Writes a character's pairs, with pseudonyms for their authors."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("--character", required=True, metavar="SLUG")
        add("--format", choices=FORMATS, help="by the output's extension if absent, else jsonl")
        add("--output", type=Path, metavar="PATH", help="standard output if absent")
        add("--min-likes", metavar="N")
        add("--max-likes", metavar="N")
        add("--since", metavar="YYYY-MM-DD", help="the first day, in UTC")
        add("--until", metavar="YYYY-MM-DD", help="the last day, in UTC")
        add("--emotion", choices=EMOTIONS, nargs="+", action="extend")
        add("--emotion-by", choices=[AUTHOR, LABELLER])
        add("--origin", choices=ORIGIN_NAMES, nargs="+", action="extend")
        add("--approved-only", action="store_true", help="only what the bot may say")
        add("--margin", metavar="N", help=f"for trl, the least lead in likes ({DEFAULT_MARGIN})")

    def handle(self, *args: Any, **options: Any) -> None:
        output = options["output"] and Path(options["output"])
        if output and not options["format"] and output.suffix[1:].lower() in FORMATS:
            options["format"] = output.suffix[1:].lower()
        name, selection = ExportForm(options).options()
        with closing(export_file(self.character(options["character"]), name, selection)) as chunks:
            if output:
                with output.open("wb") as file:
                    file.writelines(chunks)
            elif not FORMATS[name].is_binary:
                self.stdout.writelines(chunk.decode() for chunk in chunks)
            elif sys.stdout.isatty():
                raise CommandError(f"{FORMATS[name].label} is not text. Give --output PATH.")
            else:
                sys.stdout.buffer.writelines(chunks)

import json
import sys
from typing import Any

from django.core.management import CommandParser

from chatbots.actions.starters import starter_labeller
from chatbots.serializers import TextSerializer, read_lines
from roleplay.management.base import SiteCommand
from roleplay.text.languages import LANGUAGES


class Command(SiteCommand):
    help = 'Reads JSON Lines such as {"text": "..."} and writes each with its emotion.'

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--language", required=True, choices=LANGUAGES)

    def handle(self, *args: Any, **options: Any) -> None:
        labeller = starter_labeller(options["language"], self.progress)
        for line, record in read_lines(sys.stdin.buffer, TextSerializer):
            labelled = json.dumps(
                record | {"emotion": labeller.label(line["text"])}, ensure_ascii=False
            )
            # A lone surrogate in a field that is only passed on becomes its JSON escape again.
            self.stdout.write(labelled.encode(errors="backslashreplace").decode())
            self.stdout.flush()

import json
import sys
from typing import Any

from django.core.management import CommandParser

from chatbots.engine.messages import Request
from chatbots.engine.method_names import DEFAULT_METHOD, METHODS
from chatbots.queries.replies import reply_to
from chatbots.serializers import ReplySerializer, RequestSerializer, read_lines
from roleplay.management.base import SiteCommand


class Command(SiteCommand):
    help = 'Reads JSON Lines such as {"question": "..."} and writes a reply for each.'

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--character", required=True, metavar="SLUG")
        parser.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD)

    def handle(self, *args: Any, **options: Any) -> None:
        character = self.character(options["character"])
        for line, _ in read_lines(sys.stdin.buffer, RequestSerializer):
            character.refresh_from_db(fields=["changes"])
            reply = reply_to(character, Request(**line), options["method"])
            self.stdout.write(json.dumps(ReplySerializer(reply).data, ensure_ascii=False))
            # A program may be waiting for this line before it writes the next.
            self.stdout.flush()

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser
from rest_framework import serializers

from chatbots.actions.evaluation import evaluate_held_out, evaluate_on
from chatbots.engine.errors import EngineError
from chatbots.engine.evaluation.comparison import Case
from chatbots.engine.messages import Request
from chatbots.engine.method_names import METHODS
from chatbots.serializers import RequestSerializer, read_lines
from roleplay.api.base import TextField
from roleplay.management.base import SiteCommand


class CaseSerializer(RequestSerializer):
    answer = TextField(default="")
    grades = serializers.DictField(child=serializers.ChoiceField([0, 1, 2]), default=dict)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not attrs["answer"] and not attrs["grades"]:
            raise serializers.ValidationError('It has no "answer" and no "grades".')
        if attrs["answer"] and attrs["candidates"] and attrs["answer"] not in attrs["candidates"]:
            raise serializers.ValidationError("The answer is not among its candidates.")
        return attrs


def read_cases(path: Path) -> list[Case]:
    cases = []
    with path.open("rb") as lines:
        for line, _ in read_lines(lines, CaseSerializer):
            # A row's emotion describes its answer, so requesting it would give that away.
            known = [line.pop(name) for name in ("answer", "emotion", "grades")]
            line["candidates"] = line["candidates"] and tuple(line["candidates"])
            cases.append(Case(Request(**line), *known))
    if not cases:
        raise CommandError(f"{path} holds no questions.")
    return cases


class Command(SiteCommand):
    help = "Compares methods on held-out pairs, or on a file, and prints tables."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--character", required=True, metavar="SLUG")
        parser.add_argument(
            "--test", type=Path, metavar="FILE", help="lines for reply, with an answer or grades"
        )
        parser.add_argument("--method", choices=METHODS, nargs="+", action="extend", default=[])
        parser.add_argument(
            "--ablate", action="store_true", help="add best with each signal left out in turn"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        character = self.character(options["character"])
        methods, ablate = options["method"], options["ablate"]
        try:
            if options["test"]:
                tables = evaluate_on(character, read_cases(options["test"]), methods, ablate)
            else:
                tables = evaluate_held_out(character, methods, ablate)
        except EngineError as error:
            raise CommandError(str(error)) from error
        self.stdout.write("\n\n".join(tables))

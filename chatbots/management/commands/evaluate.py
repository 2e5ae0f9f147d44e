from dataclasses import replace
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from chatbots.actions.evaluation import evaluate_held_out, evaluate_on
from chatbots.engine.errors import EngineError
from chatbots.engine.evaluation.comparison import Case, table
from chatbots.engine.method_names import METHODS
from chatbots.serializers import read_requests
from roleplay.management.base import SiteCommand


def read_cases(path: Path) -> list[Case]:
    cases = []
    with path.open("rb") as lines:
        for request, record in read_requests(lines):
            if not isinstance(answer := record.get("answer"), str):
                raise CommandError(f'The line that asks {request.question!r} has no "answer".')
            if request.candidates and answer not in request.candidates:
                raise CommandError(
                    f"The answer to {request.question!r} is not among its candidates."
                )
            # A row's emotion describes its answer, so requesting it would give that away.
            candidates = request.candidates and tuple(request.candidates)
            cases.append(Case(replace(request, emotion=None, candidates=candidates), answer))
    if not cases:
        raise CommandError(f"{path} holds no questions.")
    return cases


class Command(SiteCommand):
    help = "Compares methods on held-out pairs, or on a file, and prints a table."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--character", required=True, metavar="SLUG")
        parser.add_argument(
            "--test", type=Path, metavar="FILE", help="lines for reply, each with its right answer"
        )
        parser.add_argument("--method", choices=METHODS, nargs="+", action="extend")
        parser.add_argument(
            "--ablate", action="store_true", help="add best with each signal left out in turn"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        character = self.character(options["character"])
        methods, ablate = options["method"] or METHODS, options["ablate"]
        try:
            if options["test"]:
                tallies = evaluate_on(character, read_cases(options["test"]), methods, ablate)
            else:
                tallies = evaluate_held_out(character, methods, ablate)
        except EngineError as error:
            raise CommandError(str(error)) from error
        counted = tallies[methods[0]]
        self.stdout.write(table(tallies))
        self.stdout.write(
            f"{len(counted.is_right)} questions with a right answer to find, and "
            f"{len(counted.unsure_when_lacking)} whose answer the character lacks."
        )

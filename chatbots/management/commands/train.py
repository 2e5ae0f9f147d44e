from typing import Any

from django.core.management import CommandError, CommandParser

from chatbots.actions.scheduling import choose_networks
from chatbots.engine.emotion.presets import DEFAULT, PRESETS
from chatbots.engine.method_names import METHODS, NETWORK_OF
from chatbots.models import GENERATOR, PARTS, RANKER
from chatbots.queries.versions import generator_lack, live_version, versions_of, wanted_networks
from roleplay.jobs.runner import run_here
from roleplay.management.base import SiteCommand
from roleplay.models import Character, Job, JobState


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**32:
        raise ValueError(text)
    return int(text)


class Command(SiteCommand):
    help = "Trains a character's bot in the foreground, and publishes it."
    last_said = ""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--character", required=True, metavar="SLUG")
        parser.add_argument("--part", choices=PARTS, help="both by default")
        parser.add_argument(
            "--method",
            choices=METHODS,
            nargs="+",
            action="extend",
            default=[],
            help="train the part that serves it; a generator's stays on in later trainings",
        )
        parser.add_argument("--preset", choices=PRESETS, default=DEFAULT.name, help="generator's")
        parser.add_argument("--seed", type=seed, default=0, metavar="N")

    def watch(self, job: Job) -> None:
        said = f"{job.kind}: {job.percent}% {job.stage or 'starting'}"
        if job.state == JobState.WAITING:
            said = "Waiting for the training in progress to end"
        if said != self.last_said:
            self.progress(said)
            self.last_said = said

    def handle(self, *args: Any, **options: Any) -> None:
        character, methods = self.character(options["character"]), options["method"]
        needed = {GENERATOR if method in NETWORK_OF else RANKER for method in methods}
        if options["part"] and needed - {options["part"]}:
            raise CommandError(f"The {options['part']} does not serve {', '.join(methods)}.")
        if networks := {NETWORK_OF[method] for method in methods if method in NETWORK_OF}:
            choose_networks(character, wanted_networks(character) | networks)
        named = {options["part"]} if options["part"] else needed
        is_optional = not named and options["preset"] == DEFAULT.name
        for part in (part for part in PARTS if part in named or not named):
            if part == GENERATOR and is_optional and (lack := generator_lack(character)):
                self.progress(f"No generator was trained. {lack}")
            else:
                self.train(character, part, {name: options[name] for name in ("seed", "preset")})

    def train(self, character: Character, part: str, chosen: dict[str, Any]) -> None:
        job = run_here(character, part, chosen, self.watch)
        if job.state != JobState.DONE:
            raise CommandError(job.error or "Training was killed. Is memory short?")
        version = versions_of(character, part)[0]
        name = f"version {version.number} of {character.slug}'s {part}"
        if version.encoder_problem:
            self.progress(f"Trained without the sentence encoder: {version.encoder_problem}")
        if version.is_refused:
            raise CommandError(
                f"The new {name} was not published. On {version.checked_questions} held-out "
                f"questions it picked the real answer {version.quality:.0%} of the time, and the "
                f"live version {version.live_quality:.0%}."
            )
        is_live = version == live_version(character, part)
        self.stdout.write(
            f"Trained {name} on {version.pairs} pairs in {version.seconds:.0f} s. "
            f"{'It is live.' if is_live else 'A rollback holds it back.'}"
        )

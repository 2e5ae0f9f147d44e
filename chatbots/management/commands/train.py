from typing import Any

from django.core.management import CommandError, CommandParser

from chatbots.models import RANKER
from chatbots.queries.versions import live_version, versions_of
from roleplay.jobs.runner import run_here
from roleplay.management.base import SiteCommand
from roleplay.models import Job, JobState


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**32:
        raise ValueError(text)
    return int(text)


class Command(SiteCommand):
    help = "Trains a character's bot in the foreground, and publishes it."
    last_said = ""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--character", required=True, metavar="SLUG")
        parser.add_argument("--part", choices=[RANKER], default=RANKER)
        parser.add_argument("--seed", type=seed, default=0, metavar="N")

    def watch(self, job: Job) -> None:
        said = f"{job.percent}% {job.stage or 'starting'}"
        if job.state == JobState.WAITING:
            said = "Waiting for the training in progress to end"
        if said != self.last_said:
            self.progress(said)
            self.last_said = said

    def handle(self, *args: Any, **options: Any) -> None:
        character = self.character(options["character"])
        job = run_here(character, options["part"], {"seed": options["seed"]}, self.watch)
        if job.state != JobState.DONE:
            raise CommandError(job.error or "Training was killed. Is memory short?")
        version = versions_of(character)[0]
        if version.encoder_problem:
            self.progress(f"Trained without the sentence encoder: {version.encoder_problem}")
        if version.is_refused:
            raise CommandError(
                f"Version {version.number} was not published. On {version.checked_questions} "
                f"held-out questions it picked the real answer {version.quality:.0%} of the time, "
                f"and the live version {version.live_quality:.0%}."
            )
        is_live = version == live_version(character)
        self.stdout.write(
            f"Trained version {version.number} of {character.slug} on {version.pairs} pairs in "
            f"{version.seconds:.0f} s. {'It is live.' if is_live else 'A rollback holds it back.'}"
        )

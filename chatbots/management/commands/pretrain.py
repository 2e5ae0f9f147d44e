import math
import shutil
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from chatbots.engine.assets import build_whole
from chatbots.engine.errors import EngineError
from chatbots.engine.neural.encoder_tuning import tune
from chatbots.engine.neural.seq2seq_training import pretrain
from chatbots.engine.pairs import Pair
from chatbots.engine.starter.folders import ENCODER, seq2seq_name
from chatbots.management import corpus
from chatbots.management.commands.train import seed
from roleplay.management.base import SiteCommand
from roleplay.text.languages import LANGUAGES


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


class Command(SiteCommand):
    help = "Builds starter weights from a corpus. Characters use them from their next training."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", type=Path, help=corpus.HELP)
        parser.add_argument("--language", required=True, choices=LANGUAGES)
        parser.add_argument(
            "--part",
            choices=["seq2seq", "encoder"],
            default="seq2seq",
            help="the language's seq2seq model (default), or the tuning of the shared encoder",
        )
        parser.add_argument("--epochs", type=positive, default=2)
        parser.add_argument(
            "--minutes", type=positive, default=math.inf, help="end sooner than that"
        )
        parser.add_argument("--seed", type=seed, default=0, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        pairs = [
            Pair(post, reply)
            for post, reply in corpus.read_corpus(options["corpus"], options["language"])
        ]
        if not pairs:
            raise CommandError("The corpus holds no pairs.")
        learn, name = pretrain, seq2seq_name(options["language"])
        if options["part"] == "encoder":
            learn, name = partial(tune, settings.SENTENCE_ENCODER), ENCODER
        target, draft = settings.STARTERS_DIR / name, settings.STARTERS_DIR / f"{name}.new"
        shutil.rmtree(draft, ignore_errors=True)
        limits = (options["epochs"], 60 * options["minutes"], options["seed"])
        with tqdm(total=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
            try:
                build_whole(
                    draft,
                    lambda to: learn(pairs, to, *limits, lambda done: bar.update(done - bar.n)),
                )
            except EngineError as error:
                raise CommandError(str(error)) from error
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)
        self.stdout.write(f"Wrote starter weights from {len(pairs)} pairs to {target}.")

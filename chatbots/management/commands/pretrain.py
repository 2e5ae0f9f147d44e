import math
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from chatbots.engine.assets import build_whole
from chatbots.engine.errors import EngineError
from chatbots.engine.neural.bag_training import pretrain_bag
from chatbots.engine.neural.encoder_tuning import tune
from chatbots.engine.neural.seq2seq_training import pretrain
from chatbots.engine.pairs import Pair, Progress
from chatbots.engine.reading import Reader
from chatbots.engine.starter.folders import ENCODER
from chatbots.management import corpus
from chatbots.management.commands.train import seed
from roleplay.management.base import SiteCommand
from roleplay.text.languages import LANGUAGES


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


@contextmanager
def progress_bar(name: str) -> Iterator[Progress]:
    with tqdm(desc=name, total=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
        yield lambda done: bar.update(done - bar.n)


class Command(SiteCommand):
    help = "Builds starter weights from a corpus. Characters use them from their next training."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", type=Path, help=corpus.HELP)
        parser.add_argument("--language", required=True, choices=LANGUAGES)
        parser.add_argument(
            "--part",
            choices=["language", ENCODER],
            default="language",
            help="the language's own models (default), or the tuning of the shared encoder",
        )
        parser.add_argument("--epochs", type=positive, default=2)
        parser.add_argument(
            "--minutes", type=positive, default=math.inf, help="end sooner than that"
        )
        parser.add_argument("--seed", type=seed, default=0, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        language = options["language"]
        pairs = [Pair(*row) for row in corpus.read_corpus(options["corpus"], language)]
        if not pairs:
            raise CommandError("The corpus holds no pairs.")
        limits, chosen_seed = (options["epochs"], 60 * options["minutes"]), options["seed"]

        def build(folder: Path) -> None:
            if options["part"] == ENCODER:
                with progress_bar("encoder") as progress:
                    tune(settings.SENTENCE_ENCODER, pairs, folder, *limits, chosen_seed, progress)
                return
            with progress_bar("bag encoder") as progress:
                pretrain_bag(pairs, Reader(language), folder, chosen_seed, progress)
            with progress_bar("seq2seq") as progress:
                pretrain(pairs, folder, *limits, chosen_seed, progress)

        target = settings.STARTERS_DIR / (ENCODER if options["part"] == ENCODER else language)
        # The old starter serves until the new one is whole.
        draft = target.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        try:
            build_whole(draft, build)
        except EngineError as error:
            raise CommandError(str(error)) from error
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)
        self.stdout.write(f"Wrote starter weights from {len(pairs)} pairs to {target}.")

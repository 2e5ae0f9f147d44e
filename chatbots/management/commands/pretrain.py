import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from tqdm import tqdm

from chatbots.actions.starters import replace_starter, starter_labeller
from chatbots.engine.emotion.emoticons import labelled_by_emoticon
from chatbots.engine.emotion.labeller_training import Example, pretrain_labeller
from chatbots.engine.emotion.presets import DEFAULT, PRESETS
from chatbots.engine.emotion.pretraining import pretrain_generator
from chatbots.engine.errors import EngineError
from chatbots.engine.neural.bag_training import pretrain_bag
from chatbots.engine.neural.encoder_tuning import tune
from chatbots.engine.neural.seq2seq_training import pretrain
from chatbots.engine.pairs import Pair, Progress
from chatbots.engine.reading import Reader
from chatbots.engine.starter.folders import ENCODER, generator_starter, labeller_starter
from chatbots.engine.starter.written import written_examples
from chatbots.management import corpus
from chatbots.management.commands.train import seed
from chatbots.models import GENERATOR, PARTS, RANKER
from chatbots.serializers import LabelledTextSerializer, read_lines
from roleplay.management.base import SiteCommand
from roleplay.text.languages import LANGUAGES

LABELLER = "labeller"


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


@contextmanager
def progress_bar(name: str) -> Iterator[Progress]:
    with tqdm(desc=name, total=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}") as bar:
        yield lambda done: bar.update(done - bar.n)


def read_examples(path: Path) -> list[Example]:
    """A text that comes without an emotion takes its emoticons', or is left out."""
    with path.open("rb") as file:
        lines = [line for line, _ in read_lines(file, LabelledTextSerializer)]
    found = (
        (line["text"], line["emotion"]) if line["emotion"] else labelled_by_emoticon(line["text"])
        for line in lines
    )
    if examples := [Example(*each) for each in found if each]:
        return examples
    raise CommandError('No line of the file has an "emotion" or an emoticon.')


class Command(SiteCommand):
    help = "Builds starter weights from a corpus. Characters use them from their next training."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("corpus", type=Path, help=corpus.HELP)
        parser.add_argument("--language", required=True, choices=LANGUAGES)
        parser.add_argument(
            "--part",
            choices=[*PARTS, ENCODER, LABELLER],
            help="the ranker and the generator by default. The labeller reads JSON Lines with text",
        )
        parser.add_argument("--preset", choices=PRESETS, default=DEFAULT.name, help="generator's")
        parser.add_argument("--epochs", type=positive, default=2)
        parser.add_argument(
            "--minutes", type=positive, default=math.inf, help="end each part sooner than that"
        )
        parser.add_argument("--seed", type=seed, default=0, metavar="N")

    def handle(self, *args: Any, **options: Any) -> None:
        self.language, self.seed = options["language"], options["seed"]
        self.limits = (options["epochs"], 60 * options["minutes"])
        self.preset = PRESETS[options["preset"]]
        if options["part"] == LABELLER:
            self.examples = read_examples(options["corpus"])
        else:
            rows = corpus.read_corpus(options["corpus"], self.language, self.progress)
            self.pairs = [Pair(*row) for row in rows]
        starters = {
            RANKER: (self.language, self.build_ranker),
            GENERATOR: (generator_starter(self.language, self.preset.name), self.build_generator),
            ENCODER: (ENCODER, self.build_encoder),
            LABELLER: (labeller_starter(self.language), self.build_labeller),
        }
        for part in [options["part"]] if options["part"] else PARTS:
            try:
                name, build = starters[part]
                self.stdout.write(f"Wrote the starter {name} to {replace_starter(name, build)}.")
            except EngineError as error:
                raise CommandError(str(error)) from error

    def build_ranker(self, folder: Path) -> None:
        with progress_bar("bag encoder") as progress:
            pretrain_bag(self.pairs, Reader(self.language), folder, self.seed, progress)
        with progress_bar("seq2seq") as progress:
            pretrain(self.pairs, folder, *self.limits, self.seed, progress)

    def build_generator(self, folder: Path) -> None:
        labeller = starter_labeller(self.language, self.progress)
        with progress_bar("generator") as progress:
            pretrain_generator(
                self.pairs,
                self.language,
                labeller,
                self.preset,
                folder,
                *self.limits,
                self.seed,
                progress,
            )

    def build_encoder(self, folder: Path) -> None:
        with progress_bar("encoder") as progress:
            tune(settings.SENTENCE_ENCODER, self.pairs, folder, *self.limits, self.seed, progress)

    def build_labeller(self, folder: Path) -> None:
        encoder = starter_labeller(self.language, self.progress).encoder
        examples = self.examples + written_examples(self.language)
        with progress_bar("labeller") as progress:
            pretrain_labeller(examples, encoder, folder, self.seed, progress)

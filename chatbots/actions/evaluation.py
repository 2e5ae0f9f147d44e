"""Comparing a character's methods. Nothing is published."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from chatbots.engine.bot import Bot
from chatbots.engine.emotion.adapting import train_generator
from chatbots.engine.emotion.generating import Turn
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.emotion.presets import DEFAULT, PRESETS
from chatbots.engine.errors import EngineError
from chatbots.engine.evaluation import comparison
from chatbots.engine.evaluation.comparison import Case, System
from chatbots.engine.evaluation.generation import generation_table, graded_table
from chatbots.engine.held_out import hold_out, unseen
from chatbots.engine.messages import Reply, Request
from chatbots.engine.method_names import GENERATOR_METHODS, NETWORK_OF, RANKER_METHODS
from chatbots.engine.neural.sessions import ALL_CORES
from chatbots.engine.pairs import Pair, Report
from chatbots.engine.retrieval.changes import Check, Fresh
from chatbots.engine.retrieval.extension import ExtendedPairs
from chatbots.engine.training import train
from chatbots.models import GENERATOR, RANKER
from chatbots.queries.bots import live_bot, live_generator
from chatbots.queries.engine import engine_settings, site_assets
from chatbots.queries.pairs import current_pairs, training_pairs
from chatbots.queries.versions import live_version
from roleplay.models import Character
from roleplay.text.keys import text_key
from roleplay.text.split import split_of

FEWEST_QUESTIONS = 5


@dataclass(frozen=True)
class Trial:
    methods: Sequence[str]
    bot: Bot
    fresh: Fresh
    check: Check
    generator: Generator | None

    def reply(self, method: str, request: Request) -> Reply:
        if self.generator and method in GENERATOR_METHODS:
            query = self.bot.query(request, self.fresh, self.check)
            return Turn(self.generator, method, query).reply()
        return self.bot.reply(request, method, self.fresh, self.check)

    def has_answer(self, text: str) -> bool:
        return any(text_key(text) in s.by_answer for s in (self.bot.parts.shelf, self.fresh.shelf))

    def tables(self, cases: Sequence[Case], ablate: bool) -> Iterator[str]:
        systems: dict[str, System] = {
            method: partial(self.reply, method) for method in self.methods
        }
        writing = [method for method in self.methods if method in GENERATOR_METHODS]
        if graded := [case for case in cases if case.grades]:
            yield graded_table(systems, graded)
        if not (cases := [case for case in cases if case.answer]):
            return
        # Text that a generator writes is hardly ever the very answer of the file.
        can_choose = all(case.request.candidates for case in cases)
        choosing = {m: system for m, system in systems.items() if can_choose or m not in writing}
        ablations = dict(comparison.ablations(self.bot, self.fresh, self.check)) if ablate else {}
        if compared := {**choosing, **ablations}:
            yield comparison.table(comparison.compare(compared, cases, self.has_answer))
        if self.generator and writing:
            query = partial(self.bot.query, fresh=self.fresh, check=self.check)
            yield generation_table(self.generator, writing, cases, query)


def live_trial(character: Character, methods: Sequence[str]) -> Trial:
    """With no methods named, all that the live bot has."""
    generating = live_version(character, GENERATOR)
    methods = methods or [*RANKER_METHODS, *(generating.methods if generating else ())]
    bot, fresh = live_bot(character)
    generator = live_generator(character)[0] if NETWORK_OF.keys() & methods else None
    return Trial(methods, bot, fresh, partial(current_pairs, character), generator)


def evaluate_on(
    character: Character, cases: Sequence[Case], methods: Sequence[str], ablate: bool
) -> list[str]:
    """The live bot, as fans meet it."""
    if not character.live_pointers.exists():
        raise EngineError(f"{character.slug} has no trained bot yet. Run train first.")
    return list(live_trial(character, methods).tables(cases, ablate))


def evaluate_held_out(character: Character, methods: Sequence[str], ablate: bool) -> list[str]:
    """The live bot with its held-out pairs hidden; if it has none, one trained for the purpose."""
    trial = live_trial(character, methods)
    pairs, written = trial.bot.parts.pairs, trial.generator.pairs if trial.generator else ()
    if held_out := unseen(pairs, written):
        hidden = {text_key(pair.question) for pair in hold_out(pairs).checking}

        def check(pairs: Sequence[Pair]) -> list[Pair]:
            return [pair for pair in pairs if text_key(pair.question) not in hidden]

        trial = replace(trial, fresh=trial.bot.nothing_fresh, check=check)
        return list(trial.tables(comparison.selection_cases(held_out), ablate))

    pairs = training_pairs(character)
    held_out = [p for p in pairs if split_of(p.question) == "test" and p.follows is None]
    if len(held_out) < FEWEST_QUESTIONS:
        raise EngineError(f"{character.slug} has too few pairs to hold any out. Give --test FILE.")
    rest = [pair for pair in pairs if split_of(pair.question) != "test"]
    with TemporaryDirectory() as scratch:
        trial = trial_trained_on(rest, character, trial.methods, Path(scratch))
        return list(trial.tables(comparison.selection_cases(held_out), ablate))


def trial_trained_on(
    pairs: Sequence[Pair],
    character: Character,
    methods: Sequence[str],
    scratch: Path,
    *,
    seed: int = 0,
    extended: ExtendedPairs | None = None,
    preset: str = DEFAULT.name,
    report: Report = lambda stage, done: None,
) -> Trial:
    settings, assets, generator = engine_settings(character, seed), site_assets(), None
    networks = {NETWORK_OF[method] for method in methods if method in NETWORK_OF}
    share = 1 / (1 + len(networks))
    train(
        pairs,
        scratch / RANKER,
        settings,
        assets,
        extended=extended,
        report=lambda stage, done: report(stage, share * done),
    )
    bot = Bot.load(scratch / RANKER, assets, ALL_CORES)
    if networks:
        train_generator(
            pairs,
            scratch / GENERATOR,
            settings,
            assets,
            networks=networks,
            preset=PRESETS[preset],
            labels=bot.parts.labels,
            report=lambda stage, done: report(stage, share + (1 - share) * done),
        )
        generator = Generator(scratch / GENERATOR, assets)
    return Trial(methods, bot, bot.nothing_fresh, list, generator)

"""Comparing a character's methods. Nothing is published."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from chatbots.engine.bot import Bot
from chatbots.engine.errors import EngineError
from chatbots.engine.evaluation import comparison
from chatbots.engine.evaluation.comparison import Case, Tally
from chatbots.engine.held_out import hold_out
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.changes import Check, Fresh
from chatbots.engine.training import ALL_CORES, train
from chatbots.queries.bots import live_bot
from chatbots.queries.engine import engine_settings, site_assets
from chatbots.queries.pairs import current_pairs, training_pairs
from roleplay.models import Character
from roleplay.text.keys import text_key
from roleplay.text.split import split_of

FEWEST_QUESTIONS = 5


def run(
    bot: Bot,
    fresh: Fresh,
    check: Check,
    cases: Sequence[Case],
    methods: Sequence[str],
    ablate: bool,
) -> dict[str, Tally]:
    systems = comparison.methods_of(bot, methods, fresh, check)
    if ablate:
        systems.update(comparison.ablations(bot, fresh, check))
    shelves = (bot.parts.shelf, fresh.shelf)
    return comparison.compare(
        systems, cases, lambda answer: any(text_key(answer) in shelf.by_answer for shelf in shelves)
    )


def evaluate_on(
    character: Character, cases: Sequence[Case], methods: Sequence[str], ablate: bool
) -> dict[str, Tally]:
    """The live bot, as fans meet it."""
    bot, fresh = live_bot(character)
    if not bot.parts.folder:
        raise EngineError(f"{character.slug} has no trained bot yet. Run train first.")
    return run(bot, fresh, partial(current_pairs, character), cases, methods, ablate)


def evaluate_held_out(
    character: Character, methods: Sequence[str], ablate: bool
) -> dict[str, Tally]:
    """The live bot with its held-out pairs hidden; if it has none, one trained for the purpose."""
    bot, _ = live_bot(character)
    if held_out := hold_out(bot.parts.pairs).checking:
        hidden = {text_key(pair.question) for pair in held_out}

        def check(pairs: Sequence[Pair]) -> list[Pair]:
            return [pair for pair in pairs if text_key(pair.question) not in hidden]

        cases = comparison.selection_cases(held_out)
        return run(bot, bot.nothing_fresh, check, cases, methods, ablate)

    pairs = training_pairs(character)
    held_out = [p for p in pairs if split_of(p.question) == "test" and p.follows is None]
    if len(held_out) < FEWEST_QUESTIONS:
        raise EngineError(f"{character.slug} has too few pairs to hold any out. Give --test FILE.")
    with TemporaryDirectory() as scratch:
        folder, rest = Path(scratch, "bot"), [p for p in pairs if split_of(p.question) != "test"]
        train(rest, folder, engine_settings(character), site_assets())
        bot = Bot.load(folder, site_assets(), ALL_CORES)
        cases = comparison.selection_cases(held_out)
        return run(bot, bot.nothing_fresh, list, cases, methods, ablate)

"""ChatterBot with its default tagger and storage, on ja_ginza."""

from collections.abc import Callable
from pathlib import Path

from chatterbot import ChatBot, constants, languages
from chatterbot.trainers import ListTrainer

from benchmarks.scratch_site import Record


def chatterbot(pairs: list[Record], database: Path) -> Callable[[str], object]:
    """Trains into `database` the first time, which takes minutes."""
    constants.DEFAULT_LANGUAGE_TO_SPACY_MODEL_MAP[languages.JPN] = "ja_ginza"
    bot = ChatBot(
        "peer", tagger_language=languages.JPN, database_uri=f"sqlite:///{database}", read_only=True
    )
    trainer = ListTrainer(bot, show_training_progress=False)
    for pair in pairs[bot.storage.count() // 2 :]:
        trainer.train([pair["question"], pair["answer"]])
    return bot.get_response

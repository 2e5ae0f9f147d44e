"""A downloaded bot, replying with no site, database or network.

bot = load_bot("fumimaru-bot.zip")
bot.reply("好きな食べ物は？").answer
"""

import os
import re
import shutil
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path

from chatbots.engine import archive
from chatbots.engine.assets import Assets
from chatbots.engine.bot import Bot
from chatbots.engine.emotion.generating import Turn
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.errors import EngineError
from chatbots.engine.messages import Reply, Request
from chatbots.engine.method_names import DEFAULT_METHOD, NETWORK_OF, RANKER_METHODS
from roleplay.text.emotions import EMOTIONS

__all__ = ["DownloadedBot", "EngineError", "load_bot"]

SURROGATE = re.compile("[\ud800-\udfff]")


class DownloadedBot:
    """Holds no state between replies, so threads can share one."""

    def __init__(self, folder: Path) -> None:
        contents = archive.read_contents(folder)
        self.name: str = contents["name"]
        self.licence: str = contents["licence"]
        assets = Assets(folder / archive.ASSETS_FOLDER)
        self.ranker = Bot.load(folder / archive.RANKER_FOLDER, assets)
        generator = folder / archive.GENERATOR_FOLDER
        self.generator = Generator(generator, assets) if generator.is_dir() else None
        networks = self.generator.networks if self.generator else {}
        self.methods = (*RANKER_METHODS, *(m for m in NETWORK_OF if NETWORK_OF[m] in networks))

    def reply(
        self,
        question: str,
        method: str = DEFAULT_METHOD,
        *,
        emotion: str | None = None,
        previous: str | None = None,
        candidates: Sequence[str] | None = None,
        rerank: bool = False,
        each_emotion: bool = False,
    ) -> Reply:
        if method not in self.methods:
            raise EngineError(f"This bot has no method {method!r}, only {', '.join(self.methods)}.")
        if emotion and emotion not in EMOTIONS:
            raise EngineError(f"{emotion!r} is not an emotion. Choose from {', '.join(EMOTIONS)}.")
        if not question.strip():
            raise EngineError("The question is empty.")
        if isinstance(candidates, str):
            raise EngineError("candidates is a list of texts, not one text.")
        if any(SURROGATE.search(text) for text in (question, previous or "", *(candidates or ()))):
            raise EngineError("A text is not valid Unicode. Was it read in the wrong encoding?")
        request = Request(question, emotion, candidates, previous, rerank, each_emotion)
        if self.generator and method in NETWORK_OF:
            return Turn(self.generator, method, self.ranker.query(request)).reply()
        return self.ranker.reply(request, method)


def load_bot(path: str | os.PathLike[str]) -> DownloadedBot:
    """`path` is the zip file, or a folder that it was unpacked into. Raises EngineError."""
    source = Path(path).resolve()
    if not source.exists():
        raise EngineError(f"There is no file or folder {path}.")
    try:
        return DownloadedBot(source) if source.is_dir() else load_zip(source)
    except EngineError as error:
        raise EngineError(f"{path} cannot be loaded. {error}") from error
    except Exception as error:
        # Each library that reads a file has exceptions of its own, some of them bare Exception.
        raise EngineError(f"{path} cannot be loaded. It is damaged: {error}") from error


def load_zip(file: Path) -> DownloadedBot:
    folder = Path(tempfile.mkdtemp(prefix="nakanohito-bot-"))
    try:
        archive.unpack(file, folder)
        bot = DownloadedBot(folder)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    # The bot maps these files into memory, and opens some only when it needs them.
    weakref.finalize(bot, shutil.rmtree, folder, ignore_errors=True)
    return bot

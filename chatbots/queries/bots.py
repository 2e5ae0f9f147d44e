"""The bots that this process holds in memory."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from chatbots.engine.assets import Assets
from chatbots.engine.bot import Bot
from chatbots.engine.bundle import manifest_fields
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.emotion.screening import RemovedAnswers
from chatbots.engine.errors import EngineError
from chatbots.engine.retrieval.changes import Fresh
from chatbots.models import GENERATOR, RANKER, Version
from chatbots.queries.engine import site_assets
from chatbots.queries.pairs import fresh_pairs, removed_pairs
from chatbots.queries.versions import generator_lack, live_version, passed_versions
from chatbots.stored_folders import UnreachableError, fetch_bundle
from roleplay.models import Character

logger = logging.getLogger(__name__)

UNUSED_SECONDS = 30 * 60
FETCH_AGAIN_SECONDS = 20

Part = TypeVar("Part")
News = TypeVar("News")


@dataclass
class Slot(Generic[Part, News]):
    """One part of one character's bot, and what has happened since that part was trained."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=time.monotonic)
    part_for: str | None = None
    news_for: int = -1
    part: Part = field(init=False)
    news: News = field(init=False)

    def get(
        self, name: str, load: Callable[[], Part], changes: int, catch_up: Callable[[Part], News]
    ) -> tuple[Part, News]:
        """A reply in progress keeps its own reference, so a new version never fails a request."""
        with self.lock:
            self.used_at = time.monotonic()
            if self.part_for != name:
                self.part, self.part_for, self.news_for = load(), name, -1
            if self.news_for < changes:
                self.news, self.news_for = catch_up(self.part), changes
            return self.part, self.news


# A ranker is kept with the change that it was trained at.
rankers: dict[int, Slot[tuple[Bot, int], Fresh]] = {}
generators: dict[int, Slot[Generator, RemovedAnswers]] = {}
# Live versions that storage could not send, and when to ask for each again.
unfetched: dict[Version, float] = {}


def open_version(version: Version | None, load: Callable[[Path, Assets], Part]) -> Part | None:
    try:
        return load(fetch_bundle(version), site_assets()) if version else None
    except UnreachableError:
        # A training must not take this for damage, and skip its check against the live version.
        raise
    except EngineError as error:
        logger.error("A version cannot be used: %s", error)
        return None


def last_good(
    live: Version | None, load: Callable[[Path, Assets], Part]
) -> tuple[Part, int] | None:
    if not live:
        return None
    earlier = passed_versions(live.character, live.part).filter(number__lt=live.number)
    for version in (live, *earlier):
        # One wait for a bucket that is down is enough.
        if live in unfetched and not version.folder.exists():
            continue
        try:
            if part := open_version(version, load):
                return part, version.change
        except UnreachableError as error:
            logger.error("A version cannot be used yet: %s", error)
            unfetched[live] = time.monotonic() + FETCH_AGAIN_SECONDS
    return None


def fetch_assets(folder: Path, assets: Assets) -> None:
    assets.paths(manifest_fields(folder)["assets"])


def fetch_again() -> None:
    """Ends the turn of an earlier version that stood in while storage was out of reach."""
    for version, due in list(unfetched.items()):
        if due <= time.monotonic():
            unfetched[version] = time.monotonic() + FETCH_AGAIN_SECONDS
            with suppress(UnreachableError):
                open_version(version, fetch_assets)
                del unfetched[version]
                (rankers if version.part == RANKER else generators).pop(version.character_id, None)


def live_bot(character: Character) -> tuple[Bot, Fresh]:
    live = live_version(character, RANKER)
    (bot, _), fresh = rankers.setdefault(character.pk, Slot()).get(
        live.bundle + live.damage if live else character.language,
        lambda: last_good(live, Bot.load) or (Bot.untrained(character.language), 0),
        character.changes,
        lambda trained: Fresh(trained[0].parts, fresh_pairs(character, trained[1])),
    )
    return bot, fresh


def live_generator(character: Character) -> tuple[Generator, RemovedAnswers]:
    live = live_version(character, GENERATOR)

    def load() -> Generator:
        if good := last_good(live, Generator):
            return good[0]
        reason = generator_lack(character) or "Run train, or wait for the worker."
        raise EngineError(f"{character.slug} has no trained generator. {reason}")

    return generators.setdefault(character.pk, Slot()).get(
        live.bundle + live.damage if live else "",
        load,
        character.changes,
        lambda loaded: RemovedAnswers(p.answer for p in removed_pairs(character, loaded.pairs)),
    )


def drop_unused_bots() -> None:
    held: tuple[dict[int, Slot[Any, Any]], ...] = (rankers, generators)
    for slots in held:
        for pk, slot in list(slots.items()):
            if slot.used_at < time.monotonic() - UNUSED_SECONDS:
                slots.pop(pk, None)

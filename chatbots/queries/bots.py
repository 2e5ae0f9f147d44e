"""The bots that this process holds in memory."""

import logging
import threading
import time
from dataclasses import dataclass, field

from chatbots.engine.bot import Bot
from chatbots.engine.errors import EngineError
from chatbots.engine.retrieval.changes import Fresh
from chatbots.models import Version
from chatbots.queries.engine import site_assets
from chatbots.queries.pairs import fresh_pairs
from chatbots.queries.versions import live_version, passed_versions
from roleplay.models import Character

logger = logging.getLogger(__name__)

UNUSED_SECONDS = 30 * 60


@dataclass
class Slot:
    """One character's bot. Each part is replaced when what it was made from has moved on."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    used_at: float = field(default_factory=time.monotonic)
    # The live bundle's name, or with none the character's language.
    bot_for: str | None = None
    bot: Bot | None = None
    change: int = 0
    fresh_for: int = -1
    fresh: Fresh | None = None


slots: dict[int, Slot] = {}


def open_version(version: Version, threads: int = 1) -> Bot | None:
    try:
        return Bot.load(version.folder, site_assets(), threads)
    except EngineError as error:
        logger.error(
            "Version %s of %s cannot be used: %s", version.number, version.character, error
        )
        return None


def last_good_bot(character: Character, live: Version | None) -> tuple[Bot, int]:
    """The bot, and the change that it was trained at."""
    earlier = passed_versions(character).filter(number__lt=live.number) if live else ()
    for version in (live, *earlier):
        if version and (bot := open_version(version)):
            return bot, version.change
    return Bot.untrained(character.language), 0


def live_bot(character: Character) -> tuple[Bot, Fresh]:
    live = live_version(character)
    wanted = live.bundle if live else character.language
    slot = slots.setdefault(character.pk, Slot())
    # A reply in progress keeps its own reference, so a new version never fails a request.
    with slot.lock:
        slot.used_at = time.monotonic()
        if slot.bot is None or slot.bot_for != wanted:
            slot.bot, slot.change = last_good_bot(character, live)
            slot.bot_for, slot.fresh = wanted, None
        if slot.fresh is None or slot.fresh_for < character.changes:
            slot.fresh = Fresh(slot.bot.parts, fresh_pairs(character, slot.change))
            slot.fresh_for = character.changes
        return slot.bot, slot.fresh


def drop_unused_bots() -> None:
    for pk, slot in list(slots.items()):
        if slot.used_at < time.monotonic() - UNUSED_SECONDS:
            slots.pop(pk, None)

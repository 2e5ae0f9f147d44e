"""Counting replies. A reply only adds to counters in memory, and a thread saves them."""

import atexit
import logging
import threading
import time
from collections import Counter
from datetime import date
from typing import NamedTuple

from django.db import close_old_connections, transaction
from django.db.models import F
from django.utils import timezone

from chatbots.engine.messages import Reply
from chatbots.models import ReplyCount
from chatbots.models.usage import step_of
from roleplay.actions.bot_feedback import add_times_said
from roleplay.models import Character

logger = logging.getLogger(__name__)

SAVE_SECONDS = 3


class Use(NamedTuple):
    character_id: int
    day: date
    method: str
    step: int
    is_confident: bool
    # The revision that was said, if any.
    said: int | None


unsaved: Counter[Use] = Counter()
# Never held while the database is used.
lock = threading.Lock()


def record_reply(character: Character, reply: Reply, method: str, seconds: float) -> None:
    said = reply.source.id if reply.confident and reply.source else None
    use = Use(character.pk, timezone.localdate(), method, step_of(seconds), reply.confident, said)
    with lock:
        unsaved[use] += 1


def save_usage() -> None:
    """Counts that cannot be saved are kept for the next time."""
    with lock:
        uses = unsaved.copy()
        unsaved.clear()
    try:
        if uses:
            store(uses)
    except Exception as error:
        logger.warning("Reply counts could not be saved: %s", error)
        with lock:
            unsaved.update(uses)


@transaction.atomic
def store(uses: Counter[Use]) -> None:
    characters = Character.objects.filter(pk__in={use.character_id for use in uses})
    existing = set(characters.values_list("pk", flat=True))
    replies: Counter[tuple[int, date, str, int]] = Counter()
    confident, said = replies.copy(), Counter[int]()
    for use, times in uses.items():
        if use.character_id in existing:
            replies[use[:4]] += times
            confident[use[:4]] += times * use.is_confident
            if use.said:
                said[use.said] += times
    # In one order, so that two processes cannot deadlock on PostgreSQL.
    rows = {key: dict(zip(Use._fields, key, strict=False)) for key in sorted(replies)}
    ReplyCount.objects.bulk_create(
        [ReplyCount(**row) for row in rows.values()], ignore_conflicts=True
    )
    for key, row in rows.items():
        ReplyCount.objects.filter(**row).update(
            replies=F("replies") + replies[key], confident=F("confident") + confident[key]
        )
    add_times_said(said)


def keep_saving() -> None:
    while True:
        time.sleep(SAVE_SECONDS)
        close_old_connections()
        save_usage()


def start_saving_usage() -> None:
    """For web processes."""
    threading.Thread(target=keep_saving, name="save-usage", daemon=True).start()
    atexit.register(save_usage)

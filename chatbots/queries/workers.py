"""Which of the site's background services have lately given a sign of life."""

import logging
from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

SCHEDULER = "scheduler"
SILENT_AFTER = timedelta(seconds=30)


class Service(NamedTuple):
    # SCHEDULER, or a worker's queue.
    name: str
    seen_at: datetime | None

    @property
    def is_running(self) -> bool:
        return self.seen_at is not None and timezone.now() - self.seen_at < SILENT_AFTER


def pulse_key(name: str) -> str:
    return f"pulse:{name}"


def services() -> list[Service]:
    """The scheduler comes first."""
    names = (SCHEDULER, settings.CELERY_TASK_DEFAULT_QUEUE, *settings.JOB_HANDLERS)
    try:
        seen = cache.get_many(map(pulse_key, names))
    # Without Redis no worker gets work, and the dashboard is where that shows.
    except Exception as error:
        logging.getLogger(__name__).warning("Signs of life could not be read: %s", error)
        seen = {}
    return [Service(name, seen.get(pulse_key(name))) for name in names]

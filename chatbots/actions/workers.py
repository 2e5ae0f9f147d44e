"""Signs of life. They go to the cache, so they never wait for the site's writers."""

import logging
import threading
import time
from collections.abc import Iterable
from typing import Any

from django.core.cache import cache
from django.utils import timezone

from chatbots.queries.workers import SCHEDULER, pulse_key

PULSE_SECONDS = 5


def record_pulse(names: Iterable[str]) -> None:
    cache.set_many(dict.fromkeys(map(pulse_key, names), timezone.now()), timeout=None)


def record_scheduler_pulse() -> None:
    """From a periodic task, so it stops when the scheduler does or its queue is stuck."""
    record_pulse([SCHEDULER])


def keep_pulsing(queues: list[str]) -> None:
    while True:
        try:
            record_pulse(queues)
        except Exception as error:
            logging.getLogger(__name__).warning("A worker's pulse was not recorded: %s", error)
        time.sleep(PULSE_SECONDS)


def start_pulse(sender: Any, **kwargs: Any) -> None:
    """For Celery's `worker_ready`. A thread, since a worker may spend an hour on one job."""
    queues = [queue.name for queue in sender.task_consumer.queues]
    threading.Thread(target=keep_pulsing, args=[queues], name="pulse", daemon=True).start()

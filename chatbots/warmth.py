"""Loading models ahead of a web process's first reply, which would otherwise wait seconds."""

import logging
import threading
import time

from django.db import close_old_connections

from chatbots.engine.messages import Request
from chatbots.models import Version
from chatbots.queries.bots import drop_unused_bots, fetch_again
from chatbots.queries.replies import reply_to

CHECK_SECONDS = 1


def keep_warm() -> None:
    warmed = None
    while True:
        # First, since loading holds up every thread, and a page may be waiting at start-up.
        time.sleep(CHECK_SECONDS)
        try:
            close_old_connections()
            drop_unused_bots()
            fetch_again()
            newest = Version.objects.filter(live_as__isnull=False).order_by("-pk").first()
            if newest and newest.pk != warmed:
                warmed = newest.pk
                reply_to(newest.character, Request(newest.character.name))
        # Requests load what they need themselves, so nothing is lost but time.
        except Exception as error:
            logging.getLogger(__name__).warning("A bot could not be loaded ahead: %s", error)
            time.sleep(60 * CHECK_SECONDS)


def start_keeping_warm() -> None:
    threading.Thread(target=keep_warm, name="keep-warm", daemon=True).start()

"""Dropping this host's copies of the bundles and assets that the site no longer stores."""

import logging
import shutil
import threading
import time
from typing import Any

from django.core.files.storage import storages
from django.db import connection

from chatbots.engine.assets import partial_of
from chatbots.models import ASSETS, BUNDLES, StoredFolder
from chatbots.stored_folders import copies_of, walk

CHECK_SECONDS = 60
PATTERNS = {BUNDLES: "*/*/*/", ASSETS: "*/"}


def drop_unneeded_copies() -> None:
    for kind, pattern in PATTERNS.items():
        root = copies_of(kind)
        # Before the rows are read, since a folder's row is made before the folder.
        here = set(root.glob(pattern))
        names = StoredFolder.objects.filter(kind=kind).values_list("name", flat=True)
        needed = {root / name for name in names}
        for folder in here - needed - set(map(partial_of, needed)):
            # With no bucket it is no copy, and a wrong DATABASE_URL must not cost the original.
            if not any(walk(storages[kind], folder.relative_to(root).as_posix())):
                shutil.rmtree(folder, ignore_errors=True)


def keep_dropping_copies() -> None:
    while True:
        try:
            drop_unneeded_copies()
        except Exception as error:
            logging.getLogger(__name__).warning("Old copies could not be dropped: %s", error)
        connection.close()
        time.sleep(CHECK_SECONDS)


def start_dropping_copies(**signal: Any) -> None:
    """In each web process and worker, since a task would reach only one host."""
    threading.Thread(target=keep_dropping_copies, name="drop-copies", daemon=True).start()

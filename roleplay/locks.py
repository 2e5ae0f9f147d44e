"""Locks that hold across every host of a site, and end with the process that holds them."""

import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.conf import settings
from django.db import connection
from filelock import FileLock


def site_lock(name: str, *, wait: bool = True) -> AbstractContextManager[object]:
    """Without `wait`, entering a lock that another holds raises TimeoutError."""
    if connection.vendor == "postgresql":
        return advisory_lock(name, wait)
    # SQLite has one host.
    return FileLock(settings.DATA_DIR / "locks" / name, blocking=wait)


@contextmanager
def advisory_lock(name: str, wait: bool) -> Iterator[None]:
    key = [zlib.crc32(name.encode())]
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(%s)", key)
        if cursor.fetchone()[0] is False:
            raise TimeoutError(f"The lock {name} is taken.")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(%s)", key)

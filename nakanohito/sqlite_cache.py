"""The cache of a site without Redis.

Rate limits need `add` and `incr` to be atomic across processes, which those of Django's file and
database caches are not. In a file of its own, counting never waits for the site's writers.
"""

import fcntl
import pickle
import random
import sqlite3
import time
from pathlib import Path
from typing import Any

from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache

SET_UP = """
    PRAGMA journal_mode=WAL;
    PRAGMA synchronous=NORMAL;
    CREATE TABLE IF NOT EXISTS cache (key TEXT PRIMARY KEY, value, expires REAL NOT NULL);
    CREATE INDEX IF NOT EXISTS by_expiry ON cache (expires);
"""
PUT = """
    INSERT INTO cache VALUES (?, ?, ?)
    ON CONFLICT DO UPDATE SET value = excluded.value, expires = excluded.expires
"""
LIVE = "WHERE key = ? AND expires > ?"
WRITES_PER_SWEEP = 100


class SQLiteCache(BaseCache):
    """Django makes one for each thread."""

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.path = Path(location)
        self.connection: sqlite3.Connection | None = None

    def run(self, sql: str, *values: Any) -> list[Any]:
        if self.connection is None:
            connection = sqlite3.connect(self.path, timeout=10, isolation_level=None)
            # Switching a new file to WAL fails at once, whatever the timeout, if two try together.
            with self.path.with_suffix(".lock").open("a") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                connection.executescript(SET_UP)
            self.connection = connection
        return self.connection.execute(sql, values).fetchall()

    def live(self, key: str, version: int | None) -> tuple[str, float]:
        return self.make_and_validate_key(key, version), time.time()

    def expiry(self, timeout: Any) -> float:
        return self.get_backend_timeout(timeout) or float("inf")

    def row(self, key: str, value: Any, timeout: Any, version: int | None) -> tuple[Any, ...]:
        if random.randrange(WRITES_PER_SWEEP) == 0:
            self.run("DELETE FROM cache WHERE expires <= ?", time.time())
        # Whole numbers stay as they are, for `incr`.
        stored = value if type(value) is int else pickle.dumps(value)
        return self.make_and_validate_key(key, version), stored, self.expiry(timeout)

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        for (value,) in self.run(f"SELECT value FROM cache {LIVE}", *self.live(key, version)):
            return value if isinstance(value, int) else pickle.loads(value)
        return default

    def set(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self.run(PUT, *self.row(key, value, timeout, version))

    def add(
        self, key: str, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        row = self.row(key, value, timeout, version)
        return bool(self.run(f"{PUT} WHERE expires <= ? RETURNING 1", *row, time.time()))

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        sql = f"UPDATE cache SET value = value + ? {LIVE} RETURNING value"
        for (value,) in self.run(sql, delta, *self.live(key, version)):
            return int(value)
        raise ValueError(f"Key {key!r} not found.")

    def touch(self, key: str, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        sql = f"UPDATE cache SET expires = ? {LIVE} RETURNING 1"
        return bool(self.run(sql, self.expiry(timeout), *self.live(key, version)))

    def delete(self, key: str, version: int | None = None) -> bool:
        return bool(self.run(f"DELETE FROM cache {LIVE} RETURNING 1", *self.live(key, version)))

    def clear(self) -> None:
        self.run("DELETE FROM cache")

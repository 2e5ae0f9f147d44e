"""Keeping the site's processes running, and stopping them together."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from nakanohito.tethered import GRACE_SECONDS
from roleplay.jobs.runner import python_module

logger = logging.getLogger(__name__)

CHECK_SECONDS = 0.5
RESTART_SECONDS = 2


@dataclass
class Service:
    name: str
    module: str
    arguments: Sequence[str]
    inherits: Sequence[int] = ()
    process: subprocess.Popen[bytes] | None = None
    started_at: float = field(default_factory=time.monotonic)

    def start(self) -> None:
        command, environment = python_module("nakanohito.tethered", self.module, *self.arguments)
        self.process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=sys.stderr,
            pass_fds=self.inherits,
            # A group of its own, so that one signal also reaches a worker's running job. Not a
            # session: Linux shares the processor evenly between those, whatever a job's `nice`.
            process_group=0,
        )
        self.started_at = time.monotonic()

    def is_running(self) -> bool:
        return self.process is not None and self.process.poll() is None

    def signal(self, number: int) -> None:
        if self.process:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)


def supervise(first: Sequence[Service], later: Sequence[Service] = ()) -> None:
    """Run until SIGINT, SIGTERM or SIGHUP, restarting any service that dies.

    The `later` ones wait as if they had just died, so that the `first` have the cores to start on.
    """
    stop, services = threading.Event(), [*first, *later]
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda *_: stop.set())
    try:
        for service in first:
            service.start()
        while not stop.wait(CHECK_SECONDS):
            for service in services:
                if (
                    not service.is_running()
                    and time.monotonic() > service.started_at + RESTART_SECONDS
                ):
                    if service.process:
                        # Unlike `print`, this survives a log on a full disk.
                        logger.warning("The %s stopped. Starting it again.", service.name)
                    service.signal(signal.SIGKILL)
                    service.start()
    finally:
        stop_all(services)


def stop_all(services: Sequence[Service]) -> None:
    deadline = time.monotonic() + GRACE_SECONDS
    for service in services:
        service.signal(signal.SIGTERM)
    while any(service.is_running() for service in services) and time.monotonic() < deadline:
        time.sleep(0.05)
    for service in services:
        service.signal(signal.SIGKILL)

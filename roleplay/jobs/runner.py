"""Running a claimed job in a process of its own, while this one keeps its heartbeat."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from roleplay.jobs import claims
from roleplay.jobs.requests import waiting_job
from roleplay.models import Character, Job

HEARTBEAT_SECONDS = min(2, claims.DEAD_AFTER.total_seconds() / 10)


def python_module(module: str, *arguments: str) -> tuple[list[str], dict[str, str]]:
    """The command and environment of a child process that imports what this one does."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    # -P keeps the working folder's files from shadowing packages.
    return [sys.executable, "-P", "-m", module, *arguments], environment


def run_claimed(job: Job, watch: Callable[[Job], None] = lambda job: None) -> None:
    """A fresh process, since a forked one hangs once torch has run, and to give memory back."""
    command, environment = python_module("roleplay.jobs.child", str(job.pk), str(job.claim))
    # The child ends when this pipe closes, so it never outlives this process.
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=sys.stderr
    ) as child:
        try:
            while child.poll() is None and claims.beat(job):
                watch(Job.objects.get(pk=job.pk))
                with suppress(subprocess.TimeoutExpired):
                    child.wait(HEARTBEAT_SECONDS)
        finally:
            child.kill()
    # Neither touches a job that the child has finished.
    if child.returncode < 0:
        claims.give_back(job)
    else:
        claims.finish(job, f"The job's process ended early, with status {child.returncode}.")


def run_here(
    character: Character, kind: str, options: dict[str, Any], watch: Callable[[Job], None]
) -> Job:
    """Do what a worker would, after any run in progress, and return the job as it ended."""
    while True:
        claims.recover_dead_jobs()
        waiting = waiting_job(character, kind)
        if job := claims.claim(waiting.pk, options=options):
            break
        watch(waiting)
        time.sleep(HEARTBEAT_SECONDS / 4)
    try:
        run_claimed(job, watch)
    except KeyboardInterrupt:
        claims.finish(job, "Stopped from the keyboard.")
        raise
    return Job.objects.get(pk=job.pk)

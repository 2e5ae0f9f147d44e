"""The process that does one job: `python -m roleplay.jobs.child JOB CLAIM`."""

import logging
import os
import signal
import sys
import threading

import django
from django.conf import settings
from django.utils.module_loading import import_string


def exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


def main(job_id: str, claim: str) -> None:
    # Ctrl-C reaches the parent too, which decides what becomes of the job.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    # On Linux it holds for this thread and later ones, so it comes before libraries start theirs.
    os.nice(settings.JOB_NICENESS)
    django.setup()
    from roleplay.disk import scarce_megabytes
    from roleplay.jobs.claims import JobError, finish
    from roleplay.models import Job

    job = Job.objects.select_related("character").get(pk=job_id, claim=claim)
    try:
        import_string(settings.JOB_HANDLERS[job.kind])(job)
    except JobError as error:
        finish(job, str(error))
    except Exception as error:
        logging.getLogger(__name__).exception("Job %s failed", job.pk)
        cause = f"{type(error).__name__}: {error}"
        # Not every library says so when it runs out of room.
        if (free := scarce_megabytes()) is not None:
            cause += f" (The disk had {free} MB free.)"
        finish(job, cause)


if __name__ == "__main__":
    main(*sys.argv[1:])

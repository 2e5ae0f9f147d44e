"""Jobs for the tests to run in real processes."""

import os
import signal

from roleplay.jobs import claims


def do_as_told(job):
    match job.options["do"]:
        case "finish":
            claims.report(job, f"nice {os.nice(0)}", 0.5)
            claims.finish(job)
        case "refuse":
            raise claims.JobError("Not today.")
        case "crash":
            raise KeyError("boom")
        case "die":
            os.kill(os.getpid(), signal.SIGKILL)

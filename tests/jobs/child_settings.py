"""For a job's process: the tests' data folder, with the tests' handler."""

from nakanohito.settings import *  # noqa: F403

JOB_HANDLERS = {"chore": "tests.jobs.handlers.do_as_told"}

"""`python -m nakanohito.tethered MODULE ...` runs a module, which stops if its parent is killed.

Without this, `kill -9` of `serve` would leave the port taken and a scheduler running.
"""

import os
import runpy
import signal
import sys
import threading
import time

GRACE_SECONDS = 4


def stop_group_at_end_of(pipe: int) -> None:
    os.read(pipe, 1)
    os.killpg(0, signal.SIGTERM)
    # A worker would otherwise see one more job through.
    time.sleep(GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    # To the terminal this group is in the background, and `stty tostop` would stop it for logging.
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)
    threading.Thread(target=stop_group_at_end_of, args=[os.dup(0)], daemon=True).start()
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)

"""Services share `serve`'s session, and so its terminal, as background groups."""

import fcntl
import os
import subprocess
import sys
import termios

import psutil

from tests.faults.running_site import wait_for, wait_until_gone

SUPERVISE = """
import django
django.setup()
from nakanohito.supervisor import Service, supervise
supervise([Service("talker", "timeit", ["print('Still here', flush=True); input()"])])
"""


def test_a_service_can_log_to_a_strict_terminal_and_ctrl_c_stops_it():
    screen, terminal = os.openpty()
    modes = termios.tcgetattr(terminal)
    modes[3] |= termios.TOSTOP
    termios.tcsetattr(terminal, termios.TCSANOW, modes)
    os.set_blocking(screen, False)
    with (
        os.fdopen(screen, "r+b", buffering=0) as user,
        os.fdopen(terminal) as device,
        subprocess.Popen(
            [sys.executable, "-c", SUPERVISE],
            env=os.environ | {"DJANGO_SETTINGS_MODULE": "nakanohito.settings"},
            stderr=device,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(terminal, termios.TIOCSCTTY, 0),
        ) as supervisor,
    ):
        try:
            shown = bytearray()
            wait_for(lambda: shown.extend(user.read(4096) or b"") or b"Still here" in shown)
            [service] = psutil.Process(supervisor.pid).children()
            assert (os.getsid(service.pid), os.getpgid(service.pid)) == (
                supervisor.pid,
                service.pid,
            )
            user.write(modes[6][termios.VINTR])
            assert supervisor.wait(60) == 0
            wait_until_gone(service)
        finally:
            supervisor.kill()

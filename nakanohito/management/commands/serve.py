import os
import socket
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import connection

from nakanohito.demo import load_demo_once
from nakanohito.supervisor import Service, supervise
from roleplay.actions.accounts import admin_link
from roleplay.management.base import SiteCommand

EVERY_ADDRESS = ("0.0.0.0", "::")
CELERY = ["--app", "nakanohito.celery", "--quiet"]


def listen(host: str, port: int) -> socket.socket:
    """Held by this process, so that requests wait, not fail, while the web server restarts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}") from error
    # Or on a kept connection each body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def web_server(listener: socket.socket) -> Service:
    web = f"nakanohito.wsgi --bind fd://{listener.fileno()} --threads 4 --log-level warning"
    web += f" --workers {settings.WEB_PROCESSES} --graceful-timeout 3 --no-control-socket"
    return Service("web server", "gunicorn", web.split(), [listener.fileno()])


def workers() -> list[Service]:
    # Solo, and one for each queue: training must not hold up the sweep that watches over it.
    worker = "worker --pool solo --without-gossip --without-mingle --without-heartbeat"
    return [
        Service(f"{queue} worker", "celery", [*CELERY, *worker.split(), "--queues", queue])
        for queue in (settings.CELERY_TASK_DEFAULT_QUEUE, *settings.JOB_HANDLERS)
    ]


def scheduler() -> Service:
    return Service("scheduler", "celery", [*CELERY, "beat"])


class Command(SiteCommand):
    help = "Runs the web server, the workers and the scheduler until stopped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free one")
        parser.add_argument("--no-demo", action="store_true", help="start with no characters")
        parser.add_argument(
            "--only", choices=["web", "workers", "scheduler"], help="one part of a larger site"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        host, only = options["host"], options["only"]
        if only in ("workers", "scheduler"):
            connection.close()
            supervise(workers() if only == "workers" else [scheduler()])
            return
        with listen(host, options["port"]) as listener:
            if not options["no_demo"]:
                load_demo_once()
            if host in EVERY_ADDRESS:
                self.progress("Other machines are served under the name in NAKANOHITO_URL.")
                host = "localhost"
            name = f"[{host}]" if ":" in host else host
            os.environ["ALLOWED_HOSTS"] = " ".join([*settings.ALLOWED_HOSTS, name])
            address = settings.PUBLIC_URL or f"http://{name}:{listener.getsockname()[1]}"
            self.stdout.write(f"Nakanohito is at {address}/ (Ctrl-C stops it)")
            # The output of one part goes to a log, which is no place for the link.
            if not only and (link := admin_link()):
                self.stdout.write(f"Create the admin, once, at {address}{link}")
            self.stdout.flush()
            self.progress(f"Data folder: {settings.DATA_DIR}")
            connection.close()
            supervise([web_server(listener)], [] if only else [*workers(), scheduler()])

"""Throwaway PostgreSQL, Redis and S3 servers on loopback, and their fixtures.

`python -m tests.services COMMAND...` runs a command with TEST_DATABASE_URL naming a new PostgreSQL.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request, urlopen

import psycopg
import pytest

# Debian keeps PostgreSQL's programs off PATH.
DEBIAN_FOLDERS = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
SEARCH_PATH = os.pathsep.join([*DEBIAN_FOLDERS, os.environ["PATH"]])
# So that boto3 never looks for a developer's own account or an instance's metadata.
NO_CLOUD = {
    "AWS_ACCESS_KEY_ID": "test",
    "AWS_SECRET_ACCESS_KEY": "test",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "AWS_CONFIG_FILE": os.devnull,
    "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
}


def program(name):
    if found := shutil.which(name, path=SEARCH_PATH):
        return found
    raise FileNotFoundError(f"{name} is not installed")


def needs(name):
    """Skips the test when a program is missing, except in CI, where that is a failure."""
    try:
        return program(name)
    except FileNotFoundError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"{error}: the test did not run")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """A process that can be killed, and started again on the same port."""

    def __init__(self, command, probe, stop_signal=signal.SIGKILL, **options):
        self.command, self.probe, self.stop_signal = command, probe, stop_signal
        self.options = options

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, **self.options)
        deadline = time.monotonic() + 120
        while True:
            try:
                return self.probe()
            except (OSError, psycopg.OperationalError):
                if self.process.poll() is not None or time.monotonic() > deadline:
                    self.kill()
                    raise
                time.sleep(0.05)

    def kill(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()

    def restart(self):
        self.kill()
        self.start()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()


@contextmanager
def running_postgres(*options):
    """A server with `url` and `new_database()`. Options such as "fsync=on" override ours."""
    # PostgreSQL refuses to run as root.
    account = {"user": "postgres", "group": "postgres"} if os.geteuid() == 0 else {}
    port, numbers = free_port(), count()
    address = f"postgres://postgres@127.0.0.1:{port}"

    def new_database():
        name = f"site{next(numbers)}"
        with psycopg.connect(server.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{address}/{name}"

    with TemporaryDirectory(prefix="nakanohito-postgres-") as folder:
        if account:
            shutil.chown(folder, **account)
        create = [program("initdb"), folder, "--username=postgres", "--auth=trust", "--no-sync"]
        create += ["--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, cwd=folder, **account)
        chosen = [f"port={port}", "listen_addresses=127.0.0.1", "unix_socket_directories="]
        chosen += ["fsync=off", "log_min_messages=panic", *options]
        server = Server(
            [program("postgres"), "-D", folder, *(f"--{option}" for option in chosen)],
            lambda: psycopg.connect(server.url).close(),
            # An immediate shutdown. SIGKILL would leave children and shared memory behind.
            signal.SIGQUIT,
            cwd=folder,
            **account,
        )
        server.url, server.new_database = f"{address}/postgres", new_database
        with server:
            yield server


@contextmanager
def running_redis(*options):
    """A server with `url`. It saves nothing, so it starts again empty."""
    port = free_port()
    with TemporaryDirectory(prefix="nakanohito-redis-") as folder:
        server = Server(
            [
                program("redis-server"),
                "--port",
                str(port),
                "--bind",
                "127.0.0.1",
                "--save",
                "",
                *options,
            ],
            lambda: socket.create_connection(("127.0.0.1", port)).close(),
            cwd=folder,
        )
        server.url = f"redis://127.0.0.1:{port}/0"
        with server:
            yield server


@contextmanager
def running_s3():
    """A server with `environment`, the variables that make a site use its one bucket."""
    port = free_port()
    server = Server(
        [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", str(port)],
        lambda: urlopen(Request(f"http://127.0.0.1:{port}/site", method="PUT")).close(),
        stderr=subprocess.DEVNULL,
        env=os.environ | NO_CLOUD,
    )
    server.environment = NO_CLOUD | {
        "NAKANOHITO_BUCKET": "site",
        "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
    }
    with server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    needs("initdb")
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """The address of an empty database."""
    return postgres.new_database()


@pytest.fixture
def redis_server():
    needs("redis-server")
    with running_redis() as server:
        yield server


@pytest.fixture
def s3():
    with running_s3() as server:
        yield server


@pytest.fixture
def bucket(s3):
    return s3.environment


if __name__ == "__main__":
    with running_postgres() as database:
        finished = subprocess.run(
            sys.argv[1:], env=os.environ | {"TEST_DATABASE_URL": database.url}
        )
    sys.exit(finished.returncode)

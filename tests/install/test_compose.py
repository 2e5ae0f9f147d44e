"""The compose file's own commands, with each container a process that has its own data folder."""

import re
import secrets
import socket
import sys
from contextlib import ExitStack
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest
import requests
import yaml

from tests.services import Server, free_port, needs, running_postgres, running_redis

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]
PROGRAMS = {"nakanohito": [sys.executable, str(ROOT / "manage.py")], "python": [sys.executable]}
PASSWORD = "a long password"


def natively(command, port=0):
    name, *arguments = (
        word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)) for word in command
    )
    return [*PROGRAMS[name], *arguments]


def caddy(folder, url, ports, **options):
    """Our Caddyfile, kept to loopback and to Caddy's own certificate authority."""
    confined = ["admin off", "local_certs", "skip_install_trust", "default_bind 127.0.0.1"]
    text = (ROOT / "docker" / "Caddyfile").read_text()
    text = text.replace("{", "\n".join(["{", *confined, f"http_port {free_port()}"]), 1)
    text = text.replace("web:8000", " ".join(f"127.0.0.1:{port}" for port in ports))
    (folder / "Caddyfile").write_text(text)
    certificate = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"

    def has_certificate():
        with requests.Session() as session:
            session.trust_env = False
            session.get(f"{url}/healthz", verify=certificate)

    homes = dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(folder))
    command = [needs("caddy"), "run", "--config", folder / "Caddyfile"]
    return Server(
        command, has_certificate, env=homes | {"NAKANOHITO_URL": url}, **options
    ), certificate


@pytest.fixture
def servers(bucket):
    needs("initdb"), needs("redis-server"), needs("caddy")
    options = [word.removeprefix("--") for word in SERVICES["postgres"]["command"][1:]]
    with (
        running_postgres(*options) as postgres,
        running_redis(*SERVICES["redis"]["command"][1:]) as redis,
    ):
        yield bucket | {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}


@pytest.fixture
def site(servers, start, bare_environment, tmp_path, wait_for):
    url, ports = f"https://localhost:{free_port()}", [free_port(), free_port()]
    given = servers | {"NAKANOHITO_URL": url, "SECRET_KEY": secrets.token_hex(32)}
    assert SERVICES["web"]["environment"].keys() <= given.keys()
    given |= {"NAKANOHITO_ENCODER": "", "NAKANOHITO_RETRAIN_SECONDS": "1", "WEB_CONCURRENCY": "1"}

    def run(command, host, port=0, **more):
        environment = bare_environment | given | {"NAKANOHITO_DATA": str(tmp_path / host)} | more
        return start(natively(command, port), env=environment, stdout=log, stderr=log)

    def is_healthy(service, port=0):
        return run(SERVICES[service]["healthcheck"]["test"][1:], "checks", port).wait() == 0

    def listens(port):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    with ExitStack() as stack:
        log = stack.enter_context((tmp_path / "log").open("a"))
        stack.callback(lambda: print((tmp_path / "log").read_text()))
        assert run(SERVICES["migrate"]["command"], "migrate").wait() == 0
        assert not is_healthy("worker")
        workers = {host: run(SERVICES["worker"]["command"], host) for host in ("one", "two")}
        run(SERVICES["scheduler"]["command"], "scheduler")
        for port in ports:
            run(SERVICES["web"]["command"], f"web{port}", port)
            wait_for(lambda port=port: listens(port))
            assert is_healthy("web", port)
        wait_for(lambda: is_healthy("worker") and is_healthy("scheduler"))
        admin = ["nakanohito", "createsuperuser", "--no-input", "--username=root", "--email=a@b.cd"]
        assert run(admin, "admin", DJANGO_SUPERUSER_PASSWORD=PASSWORD).wait() == 0
        proxy, certificate = caddy(tmp_path, url, ports, stderr=log)
        stack.enter_context(proxy)
        yield SimpleNamespace(
            url=url, certificate=certificate, ports=ports, workers=workers, given=given
        )


def test_the_loop_runs_over_https_on_hosts_that_share_no_disk(site, fan, wait_for, tmp_path):
    admin, alice = (fan(site.url, site.certificate) for _ in "12")
    admin.submit("/accounts/login/", login="root", password=PASSWORD)
    alice.submit("/accounts/signup/", username="alice", password1=PASSWORD)
    assert all(cookie.secure for cookie in alice.cookies) and "sessionid" in alice.cookies
    admin.post(
        "/api/v1/characters/",
        data={"slug": "moth", "name": "Moth", "language": "en"},
        files={"portrait": (ROOT / "nakanohito/demo/quillby-anger.png").read_bytes()},
    )

    # A web host takes the file, and a worker reads it.
    pairs = "question,answer\nYour name?,Moth\nWhere is home?,A drawer\n"
    admin.post("/c/moth/data/import/", files={"file": ("pairs.csv", pairs)})
    wait_for(lambda: "A drawer" in admin.get("/c/moth/data/").text)
    admin.post("/c/moth/data/import/1/", data={"confirm": "1"})
    wait_for(lambda: admin.learned_pairs("moth") == 2)

    # The other worker carries on from a bundle that it has never seen.
    first = next(host for host in site.workers if any(tmp_path.glob(f"{host}/bundles/*/ranker/*")))
    site.workers[first].terminate()
    site.workers[first].wait()
    answer = admin.teach("moth", "What do you eat?", "Wool, mostly")
    alice.put(f"/api/v1/characters/moth/answers/{answer['id']}/like/")
    wait_for(lambda: admin.learned_pairs("moth") == 3)

    portrait = admin.get("/api/v1/characters/moth/").json()["portrait_url"]
    for port in site.ports:
        direct = fan(f"http://127.0.0.1:{port}")
        direct.headers["X-Forwarded-Proto"] = "https"
        assert direct.ask("moth", "What do you eat, my secret friend?") == "Wool, mostly"
        assert direct.get(portrait).content.startswith(b"RIFF")
        assert f'content="{site.url}/c/moth/' in direct.get("/c/moth/").text
        copies = tmp_path.glob(f"web{port}/bundles/*/ranker/*/pairs.json")
        assert any("Wool" in path.read_text() for path in copies)
    assert alice.ask("moth", "Where is your home?") == "A drawer"

    with psycopg.connect(site.given["DATABASE_URL"]) as database:
        clients = "SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'"
        # What docs/operating.md allows two web processes, a worker and a scheduler, and this one.
        assert database.execute(clients).fetchone()[0] <= 2 * 7 + 18 + 1
    logged = (tmp_path / "log").read_text()
    private = [site.given["SECRET_KEY"], PASSWORD, "secret friend", "/setup/"]
    assert not re.search("|".join(private), logged)

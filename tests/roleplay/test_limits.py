import shutil
import subprocess
import sys
import time

import pytest
from django.core.cache import cache

from roleplay.limits import allow_for
from roleplay.models import Answer, User

# Forks six processes, which try 300 times between them to pass a limit of 100.
RACE = """
import multiprocessing, sys
from django.conf import settings
settings.configure(CACHES={"default": {"BACKEND": sys.argv[1], "LOCATION": sys.argv[2]}})
from roleplay.limits import allow_for
start = multiprocessing.get_context("fork").Barrier(6)
def tries(_):
    start.wait()
    return sum(allow_for("someone", "chat", 100) for _ in range(50))
with multiprocessing.get_context("fork").Pool(6) as pool:
    print(sum(pool.map(tries, range(6), chunksize=1)))
"""


@pytest.fixture(params=["sqlite", "redis"])
def backend(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    if request.param == "sqlite":
        yield "nakanohito.sqlite_cache.SQLiteCache", folder / "cache.sqlite3"
        return
    if not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    socket = folder / "s"
    command = ["redis-server", "--port", "0", "--unixsocket", socket, "--save", ""]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL) as server:
        while not socket.exists() and server.poll() is None:
            time.sleep(0.02)
        yield "django.core.cache.backends.redis.RedisCache", f"unix://{socket}"
        server.terminate()


def test_a_limit_is_exact_across_processes(backend, settings):
    command = [sys.executable, "-c", RACE, *backend]
    run = subprocess.run(command, cwd=settings.ASSETS_DIR, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("100\n", "")


def test_a_limit_lifts_after_a_minute(monkeypatch):
    assert [allow_for("someone", "post", 1) for _ in range(2)] == [True, False]
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)
    assert [allow_for("someone", "post", 1) for _ in range(2)] == [True, False]


def test_the_sqlite_cache_keeps_djangos_contract():
    assert cache.add("a", {"猫": True}, None) and not cache.add("a", 2)
    assert cache.get("a") == {"猫": True}
    assert cache.touch("a", 0) and cache.get("a", "gone") == "gone" and not cache.delete("a")
    with pytest.raises(ValueError, match="not found"):
        cache.incr("a")


def test_a_broken_cache_lets_requests_through(settings, tmp_path, caplog):
    settings.CACHES = {"default": {**settings.CACHES["default"], "LOCATION": tmp_path / "no" / "x"}}
    assert allow_for("someone", "chat", 1) and "could not be counted" in caplog.text


def test_pages_and_the_api_share_the_limits_of_an_account(web, api, settings, answer, alice, bob):
    settings.LIMITS_PER_MINUTE = settings.LIMITS_PER_MINUTE | {"post": 1, "like": 1}
    root, question = "/api/v1/characters/mike", answer.question
    answers = f"{root}/questions/{question.pk}/answers/"
    assert api(bob).post(answers, {"text": "一"}).status_code == 201
    page = web(bob).post(question.get_absolute_url(), {"text": "二"}).text
    assert "too quick" in page and "二</textarea>" in page
    refused = api(bob).post(answers, {"text": "三"})
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert api(alice).post(answers, {"text": "四"}).status_code == 201
    assert Answer.objects.count() == 3

    assert api(bob).put(f"{root}/answers/{answer.pk}/like/").status_code == 200
    assert web(bob).post(f"/c/mike/a/{answer.pk}/like/").status_code == 429


def test_a_hundred_fans_sign_up_from_one_address_but_a_flood_does_not(web, settings):
    def sign_up(n):
        account = {"username": f"fan{n}", "password1": "a long walk home"}
        return web().post("/accounts/signup/", account).status_code

    assert {sign_up(n) for n in range(100)} == {302} and User.objects.count() == 100
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/10m/ip"}
    assert [sign_up(100), sign_up(101)] == [302, 429]

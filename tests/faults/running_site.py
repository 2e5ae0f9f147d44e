"""A site of real processes, with a record of everything that it has acknowledged.

Every training stops half-way, because the site's AIML file is a named pipe. A test can thus strike
in mid-training, and what it then writes into the pipe lets the bot say which version it is.
"""

import errno
import os
import re
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from uuid import UUID

import psutil
import psycopg
import requests

from tests.services import free_port

MANAGE = Path(__file__).parents[2] / "manage.py"
API = "/api/v1/characters/moth"
PASSWORD = "a long password"
RULES = "<aiml><category><pattern>VERSION</pattern><template>{}</template></category></aiml>"
MISCOUNTED = """
    SELECT 'question', id FROM roleplay_question AS q
    WHERE answer_count != (SELECT count(*) FROM roleplay_answer WHERE question_id = q.id)
    UNION ALL SELECT 'revision', id FROM roleplay_revision AS r
    WHERE fan_likes != (SELECT count(*) FROM roleplay_like WHERE revision_id = r.id)
    UNION ALL SELECT 'answer', id FROM roleplay_answer WHERE revision_id IS NULL
    UNION ALL SELECT 'character', id FROM roleplay_character
    WHERE changes != (SELECT count(*) FROM roleplay_answer) + (SELECT count(*) FROM roleplay_like)
"""


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not (found := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return found


def wait_until_gone(*processes):
    def is_gone(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() == 1
        return True

    wait_for(lambda: all(map(is_gone, processes)))


def kill_at_once(processes):
    """All are stopped first, so that none can tidy up after another."""
    for strike in (psutil.Process.suspend, psutil.Process.kill):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                strike(process)
    wait_until_gone(*processes)


class Visitor(requests.Session):
    def __init__(self, origin):
        super().__init__()
        self.origin, self.trust_env = origin, False
        self.headers.update({"Accept-Language": "en", "Connection": "close"})

    def request(self, method, path, headers=(), **options):
        headers = {"X-CSRFToken": self.cookies.get("csrftoken"), **dict(headers)}
        url = self.origin + path
        response = super().request(method, url, headers=headers, timeout=120, **options)
        response.raise_for_status()
        return response

    def submit(self, path, **fields):
        self.get(path)
        return self.post(path, data=fields)


class HeldTraining:
    """A training that has written part of its bundle, and now waits to read its rules."""

    def __init__(self, site):
        def open_if_read():
            try:
                return os.open(site.gate, os.O_WRONLY | os.O_NONBLOCK)
            except OSError as error:
                assert error.errno == errno.ENXIO

        self.pipe = site.stack.enter_context(os.fdopen(wait_for(open_if_read), "w"))
        site.gate.unlink()
        os.mkfifo(site.gate)
        [(job, claim)] = site.sql(
            "SELECT id, claim FROM roleplay_job WHERE kind = 'ranker' AND state = 'running'"
        )
        self.job, claim = job, UUID(str(claim))
        [self.process] = site.processes(f"roleplay.jobs.child {job} {claim}")
        self.worker = self.process.parent()
        [self.folder] = site.data.glob(f"bundles/*/ranker/.{claim.hex}.partial")
        assert (self.folder / "pairs.json").exists()

    def release(self, says):
        with self.pipe:
            self.pipe.write(RULES.format(says))


class Site:
    def __init__(self, stack, folder, settings):
        self.stack, self.data, self.port = stack, folder / "data", free_port()
        self.gate = folder / "rules" / "gate.aiml"
        self.gate.parent.mkdir()
        os.mkfifo(self.gate)
        # Bound, but refusing connections until a test makes it listen.
        self.hub = stack.enter_context(socket.socket())
        self.hub.bind(("127.0.0.1", 0))
        not_ours = re.compile(r"HF_|DATABASE_URL|.*_proxy$", re.IGNORECASE)
        self.environment = {
            **{name: value for name, value in os.environ.items() if not not_ours.match(name)},
            "DJANGO_SETTINGS_MODULE": "nakanohito.settings",
            "HF_ENDPOINT": f"http://127.0.0.1:{self.hub.getsockname()[1]}",
            "HF_HOME": str(folder / "hub"),
            "HF_HUB_ETAG_TIMEOUT": "1",
            "NAKANOHITO_AIML_EN": str(self.gate.parent),
            "NAKANOHITO_DATA": str(self.data),
            "NAKANOHITO_JOB_SILENCE_SECONDS": "5",
            "NAKANOHITO_LIKES_PER_MINUTE": "100000",
            "NAKANOHITO_POSTS_PER_MINUTE": "100000",
            "NAKANOHITO_API_CALLS_PER_MINUTE": "100000",
            "NAKANOHITO_RETRAIN_SECONDS": "3600",
            "WEB_CONCURRENCY": "1",
            **settings,
        }
        self.started, self.numbers, self.versions = [], count(), 0
        self.questions, self.answers, self.likes = set(), set(), set()
        self.admin, self.alice, self.guest = (
            stack.enter_context(Visitor(f"http://127.0.0.1:{self.port}")) for _ in range(3)
        )
        stack.callback(lambda: kill_at_once(self.processes()))

    def start(self, *arguments):
        command = [sys.executable, *arguments]
        process = subprocess.Popen(
            command, env=self.environment, cwd=MANAGE.parent, stdout=subprocess.PIPE, text=True
        )
        self.started.append(process)
        self.stack.callback(process.stdout.close)
        return process

    def serve(self):
        process = self.start(MANAGE, "serve", "--no-demo", f"--port={self.port}")
        assert "Nakanohito is at" in process.stdout.readline()
        return process

    def processes(self, words=""):
        found = []
        for root in (psutil.Process(each.pid) for each in self.started if each.poll() is None):
            for process in (root, *root.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    if words in " ".join(process.cmdline()):
                        found.append(process)
        return found

    def sql(self, statement):
        if url := self.environment.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            connection = sqlite3.connect(self.data / "site.sqlite3", 60, isolation_level=None)
        with closing(connection):
            return connection.execute(statement).fetchall()

    def post_pair(self):
        number = next(self.numbers)
        asked, said = f"What is in drawer {number}?", f"Wool, ball {number}."
        question = self.alice.post(f"{API}/questions/", json={"text": asked}).json()["id"]
        self.questions.add((question, asked))
        answer = self.admin.post(f"{API}/questions/{question}/answers/", json={"text": said}).json()
        self.answers.add((answer["id"], said))
        return answer

    def like(self, answer):
        self.alice.put(f"{API}/answers/{answer['id']}/like/")
        self.likes.add((answer["revision"],))

    def take_part(self):
        self.like(self.post_pair())

    @contextmanager
    def fans_posting_until_cut_off(self):
        def keep_posting():
            with suppress(requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
                while True:
                    self.take_part()

        fans, before = threading.Thread(target=keep_posting, daemon=True), len(self.likes)
        fans.start()
        wait_for(lambda: len(self.likes) > before + 2)
        assert fans.is_alive()
        yield
        fans.join()

    def bot(self):
        return self.admin.get(f"{API}/bot/").json()

    def bot_tab(self):
        return self.admin.get("/c/moth/bot/").text

    def train_now(self):
        self.admin.post(f"{API}/bot/train/")

    def next_training(self):
        return HeldTraining(self)

    def publish(self, training):
        self.versions += 1
        training.release(self.versions)
        wait_until_gone(training.process)
        assert self.bot()["live"]["number"] == self.versions

    def reply(self, question, method="best"):
        asked = {"question": question, "method": method}
        return self.guest.post(f"{API}/reply/", json=asked).json()["answer"]

    def check(self, replying=None):
        """What must hold during every fault, and after it."""
        assert self.questions <= set(self.sql("SELECT id, text FROM roleplay_question"))
        assert self.answers <= set(self.sql("SELECT answer_id, text FROM roleplay_revision"))
        assert self.likes <= set(self.sql("SELECT revision_id FROM roleplay_like"))
        assert self.sql(MISCOUNTED) == []
        assert self.reply("What is in drawer 0?") == "Wool, ball 0."
        assert self.reply("Version", "rules") == str(replying or self.versions)
        numbers = [version["number"] for version in self.bot()["versions"]]
        assert numbers == list(range(self.versions, 0, -1))

    def check_recovered(self):
        self.take_part()
        self.check()
        assert self.bot()["failure"] is None
        assert not self.sql(
            "SELECT id FROM roleplay_job WHERE kind = 'ranker' AND state = 'running'"
        )
        assert f"Version {self.versions} is replying" in self.bot_tab()
        names = self.sql("SELECT bundle FROM chatbots_version")
        bundles = {self.data / "bundles" / name for (name,) in names}
        assert set(self.data.glob("bundles/*/ranker/*/")) == bundles


@contextmanager
def running_site(folder, **settings):
    """Started for the first time, with the model hub out of reach, and trained once."""
    with ExitStack() as stack:
        site = Site(stack, folder, settings)
        link = re.search(r"/setup/\S+", site.serve().stdout.readline())[0]
        site.admin.submit(link, username="root", password1=PASSWORD)
        site.alice.submit("/accounts/signup/", username="alice", password1=PASSWORD)
        character = {"slug": "moth", "name": "Moth", "language": "en"}
        site.admin.post("/api/v1/characters/", json=character)
        site.take_part()
        site.publish(site.next_training())
        yield site

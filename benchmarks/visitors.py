"""Fans who use a site on loopback as their browsers would, with cookies and CSRF tokens."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

import aiohttp
import numpy as np

CSRF_SECRET = "a" * 32
PATIENCE = aiohttp.ClientTimeout(total=60)


@dataclass
class Tally:
    """What the site was asked, and what it acknowledged."""

    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    questions: set[str] = field(default_factory=set)
    answers: set[str] = field(default_factory=set)
    likes: set[tuple[str, int]] = field(default_factory=set)

    def table(self) -> str:
        rows = {"all": [s for each in self.seconds.values() for s in each], **self.seconds}
        lines = ["| Request | Count | Median ms | p95 ms | p99 ms |", "|---|---|---|---|---|"]
        for name, seconds in rows.items():
            times = " | ".join(f"{1000 * s:.0f}" for s in np.percentile(seconds, [50, 95, 99]))
            lines.append(f"| {name} | {len(seconds):,} | {times} |")
        return "\n".join([*lines, f"errors: {dict(self.errors) or 'none'}"])


class Visitor:
    """`address` is the one that the site sees: any of 127.0.0.0/8."""

    def __init__(self, name: str, port: int, address: str, tally: Tally) -> None:
        self.name, self.tally = name, tally
        self.browser = aiohttp.ClientSession(
            f"http://127.0.0.1:{port}",
            connector=aiohttp.TCPConnector(local_addr=(address, 0), force_close=True),
            cookie_jar=aiohttp.CookieJar(unsafe=True),
            cookies={"csrftoken": CSRF_SECRET},
            timeout=PATIENCE,
        )

    async def send(
        self, kind: str, path: str, form: dict[str, object] | None = None, expected: int = 200
    ) -> bool:
        """Whether the site took it. A form that should come back as a fragment is sent as htmx."""
        token = [cookie.value for cookie in self.browser.cookie_jar if cookie.key == "csrftoken"]
        headers = {"X-CSRFToken": token[-1]}
        if form and expected == 200:
            headers["HX-Request"] = "true"
        verb, start = "POST" if form else "GET", time.perf_counter()
        try:
            async with self.browser.request(
                verb, path, data=form, headers=headers, allow_redirects=not form
            ) as response:
                # A refused chat comes back with status 200, and its reason in the form.
                is_refused = b"errorlist" in await response.read()
                problem = (is_refused or response.status != expected) and str(response.status)
        except (aiohttp.ClientError, TimeoutError) as error:
            problem = type(error).__name__
        self.tally.seconds[kind].append(time.perf_counter() - start)
        if problem:
            self.tally.errors[f"{kind}: {problem}"] += 1
        return not problem

    async def sign_up(self) -> bool:
        form: dict[str, object] = {"username": self.name, "password1": f"{self.name}'s long phrase"}
        await self.send("sign-up page", "/accounts/signup/")
        return await self.send("sign up", "/accounts/signup/", form, 302)


@dataclass(frozen=True)
class Stage:
    """A character, with the posts that fans crowd round and the words that they type."""

    slug: str
    # Question, answer and revision ids.
    posts: list[tuple[int, int, int]]
    lines: list[dict[str, str]]


# Out of a hundred requests.
MIX = {
    "feed": 20,
    "question page": 20,
    "play": 4,
    "ranking": 3,
    "search": 3,
    "like": 15,
    "answer": 10,
    "ask": 5,
    "chat": 19,
    "generated chat": 1,
}


async def act(fan: Visitor, stage: Stage, chance: random.Random) -> None:
    [kind], home = chance.choices(list(MIX), list(MIX.values())), f"/c/{stage.slug}/"
    (question, answer, revision), line = chance.choice(stage.posts), chance.choice(stage.lines)
    # No text comes twice, so that no cache flatters the site and each write can be found again.
    mark = f" {chance.randrange(10**9)}"
    asked, said = line["question"] + mark, line["answer"] + mark
    pages = {
        "feed": chance.choice(["", "", "?feed=liked", "?feed=unanswered"]),
        "question page": f"q/{question}/",
        "play": "play/",
        "ranking": "ranking/",
        "search": f"search/?q={chance.choice([c for c in asked if c.isalnum()])}",
    }
    if kind in pages:
        await fan.send(kind, home + pages[kind])
    elif kind == "like":
        if await fan.send(kind, f"{home}a/{answer}/like/", {"liked": 1, "revision": revision}):
            fan.tally.likes.add((fan.name, revision))
    elif kind == "answer":
        if await fan.send(kind, f"{home}q/{question}/", {"text": said}, 302):
            fan.tally.answers.add(said.strip())
    elif kind == "ask":
        if await fan.send(kind, home, {"text": asked}, 302):
            fan.tally.questions.add(asked.strip())
    else:
        source = "ranker" if kind == "chat" else "generator"
        await fan.send(kind, f"{home}chat/", {"text": asked, "source": source})


async def keep_acting(fan: Visitor, stage: Stage, seconds: float, pause: float) -> None:
    """On the clock, and not after each reply: a slow site gets no fewer requests."""
    chance, start = random.Random(f"{fan.name} {time.time()}"), time.monotonic()
    async with asyncio.TaskGroup() as requests:
        for due in np.arange(chance.uniform(0, pause), seconds, pause):
            await asyncio.sleep(start + due - time.monotonic())
            requests.create_task(act(fan, stage, chance))

"""A launch day on loopback: python -m benchmarks.load DATA FOLDER [MEASURE ...]

Set DATABASE_URL, REDIS_URL and SECRET_KEY to measure PostgreSQL and Redis. LOAD_FANS and
LOAD_SECONDS size the crowd, which adds posts to the character: give it a FOLDER of its own.
"""

import asyncio
import json
import os
import random
import subprocess
import time
from pathlib import Path
from typing import Any

import psutil

from benchmarks.scratch_site import Site, read_lines, run_measures
from benchmarks.visitors import Stage, Tally, Visitor, keep_acting

FANS, SECONDS = (int(os.environ.get(f"LOAD_{name}", 300)) for name in ("FANS", "SECONDS"))
PAUSE = 5
SIGN_UPS, BEHIND_CARRIER, SIGN_UP_SECONDS = 2000, 100, 600
CHARACTERS, PAIRS_EACH = 20, 200
SLUG, POSTS_IN_VIEW, WARM_UP_SECONDS = "everyone", 500, 20
ESTABLISH = """
from roleplay.actions.trust import establish
for fan in User.objects.filter(username__in={names!r}):
    establish(Character.objects.get(slug={slug!r}), fan)
"""


def ask_database(site: Site, expression: str) -> Any:
    code = f"import json; from roleplay.models import *; print(json.dumps(list({expression})))"
    return json.loads(site.run("shell", "--no-imports", "--command", code))


def address_of(number: int) -> str:
    return f"127.1.{number // 250}.{1 + number % 250}"


def web_memory(site: Site) -> list[int]:
    """Each web process's resident MB, which counts the mapped files that they share in full."""
    servers = [
        process
        for process in psutil.Process().children(recursive=True)
        if "gunicorn" in process.cmdline() and not process.children()
    ]
    return [process.memory_info().rss // 2**20 for process in servers]


def stage_of(site: Site, data: Path, slug: str) -> Stage:
    imported = f"Answer.objects.filter(character__slug={slug!r}, author=None).order_by('-pk')"
    ids = f"{imported}.values_list('question', 'pk', 'revision')[:{POSTS_IN_VIEW}]"
    return Stage(slug, ask_database(site, ids), read_lines(data / "chat-ja/dev.jsonl"))


def lost_writes(site: Site, tally: Tally) -> int:
    by_fans = "objects.exclude(author=None).values_list"
    questions = ask_database(site, f"Question.{by_fans}('text', flat=True)")
    answers = ask_database(site, f"Answer.{by_fans}('revision__text', flat=True)")
    likes = map(tuple, ask_database(site, "Like.objects.values_list('user__username', 'revision')"))
    return len(
        [
            *(tally.questions - {*questions}),
            *(tally.answers - {*answers}),
            *(tally.likes - {*likes}),
        ]
    )


async def crowd_in(site: Site, port: int, stage: Stage, retrains: bool) -> None:
    run, tally = f"fan{int(time.time())}x", Tally()
    fans = [Visitor(f"{run}{n}", port, address_of(n), Tally()) for n in range(FANS)]
    for start in range(0, FANS, 4):
        assert all(await asyncio.gather(*(fan.sign_up() for fan in fans[start : start + 4])))
    # Half are established, so that their answers change everyone's bot at once.
    site.run("shell", "--command", ESTABLISH.format(slug=SLUG, names=[f.name for f in fans[::2]]))
    await asyncio.gather(*(keep_acting(fan, stage, WARM_UP_SECONDS, 2 * PAUSE) for fan in fans))
    # Another seed makes it start over, which is the longest kind of run.
    retrain = site.launch("train", "--character", SLUG, "--seed", random.randrange(1, 10**6))
    training = subprocess.Popen(**retrain, stderr=subprocess.DEVNULL) if retrains else None
    for fan in fans:
        fan.tally = tally
    memory = web_memory(site)
    await asyncio.gather(*(keep_acting(fan, stage, SECONDS, PAUSE) for fan in fans))
    print(tally.table(), f"web processes, MB: {memory} before, {web_memory(site)} after", sep="\n")
    if training:
        print("the retraining", "ran throughout" if training.poll() is None else "ended early")
        training.kill()
    await asyncio.gather(*(fan.browser.close() for fan in fans))
    written = len(tally.questions) + len(tally.answers) + len(tally.likes)
    print(f"{lost_writes(site, tally)} of {written:,} acknowledged writes lost", flush=True)


def crowd(site: Site, data: Path, retrains: bool = False) -> None:
    site.add_character(SLUG, data / "chat-ja/everyone.jsonl", parts=("ranker", "generator"))
    stage = stage_of(site, data, SLUG)
    with site.serving() as web:
        asyncio.run(crowd_in(site, web.port, stage, retrains))


def crowd_while_training(site: Site, data: Path) -> None:
    crowd(site, data, retrains=True)


async def sign_up_all(port: int) -> None:
    run, tally, chance = f"new{int(time.time())}x", Tally(), random.Random(0)

    async def arrive(number: int) -> None:
        await asyncio.sleep(chance.uniform(0, SIGN_UP_SECONDS))
        address = address_of(max(number, BEHIND_CARRIER - 1))
        fan = Visitor(f"{run}{number}", port, address, tally)
        async with fan.browser:
            await fan.sign_up()

    await asyncio.gather(*map(arrive, range(SIGN_UPS)))
    print(tally.table(), flush=True)


def sign_ups(site: Site, data: Path) -> None:
    with site.serving() as web:
        asyncio.run(sign_up_all(web.port))


async def chat_with_all(site: Site, port: int, stages: list[Stage]) -> None:
    tally = Tally()
    for turn in range(4):
        for number, stage in enumerate(stages):
            fan = Visitor("guest", port, address_of(number), tally)
            async with fan.browser:
                for at, line in enumerate(stage.lines[turn * 800 + number * 40 :][:40]):
                    form = {"text": line["question"], "source": "generator" if at < 4 else "ranker"}
                    await fan.send(form["source"], f"/c/{stage.slug}/chat/", dict(form))
        print(f"after {(turn + 1) * 800:,} chats: {web_memory(site)} MB", flush=True)
    print(tally.table())


def memory(site: Site, data: Path) -> None:
    """One web process, so that it holds every character."""
    pairs, lines = (
        read_lines(data / "chat-ja/everyone.jsonl"),
        read_lines(data / "chat-ja/dev.jsonl"),
    )
    slugs = [f"small-{number}" for number in range(CHARACTERS)]
    for number, slug in enumerate(slugs):
        own = site.file(slug, pairs[number * PAIRS_EACH :][:PAIRS_EACH])
        site.add_character(slug, own, parts=("ranker", "generator"))
    with Site(site.folder, site.variables | {"WEB_CONCURRENCY": "1"}).serving() as web:
        asyncio.run(chat_with_all(site, web.port, [Stage(slug, [], lines) for slug in slugs]))


if __name__ == "__main__":
    # The site's own retraining waits, so that only `crowd_while_training` has one.
    quiet = {f"NAKANOHITO_{part}RETRAIN_SECONDS": "86400" for part in ("", "GENERATOR_")}
    run_measures([crowd, crowd_while_training, sign_ups, memory], quiet)

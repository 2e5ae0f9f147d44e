"""Times each feature through each interface, at each size. Run it on an idle machine.

    python -m benchmarks.features DATA FOLDER [--pairs N ...] [--train-up-to N]

Requests show the median of several, each with other words. Commands run once, start-up included.
If FOLDER/N is a site whose character another benchmark has trained, those steps are left blank.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import requests

from benchmarks.exchange import FORMATS
from benchmarks.scratch_site import Record, Site, as_lines, read_lines
from benchmarks.speed import QUIET, corpus, everyone
from benchmarks.visitors import CSRF_SECRET
from chatbots.engine.method_names import DEFAULT_GENERATOR, RANKER_METHODS

SLUG, REPEATS, WARM_UP = "everyone", 15, 3
HOME, API, CHARACTER = f"/c/{SLUG}/", f"/api/v1/characters/{SLUG}/", f"--character={SLUG}"
FANS_PAGES = "?feed=new ?feed=liked ?feed=unanswered play/ match/ ranking/ search/?q=猫 chat/"
STAFF_PAGES = "dashboard/ moderation/ members/ bot/ emotions/ data/ studies/ api/"
CREDENTIALS = f"""
import json
from django.test import Client
from chatbots.actions.api_keys import create_key
from chatbots.actions.snapshots import take_snapshot
admin, client = User.objects.create_superuser("timer"), Client()
client.force_login(admin)
character = Character.objects.get(slug={SLUG!r})
take_snapshot(character)
posts = list(character.answers.order_by("-pk").values_list("question", "pk")[:100])
print(json.dumps([client.session.session_key, create_key(character, admin, "timer", 600), posts]))
"""

# The interface, the feature and its seconds.
Timing = tuple[str, str, float]


def seconds_of(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def commands(site: Site, pairs: Path, asked: list[str], trains: bool) -> Iterator[Timing]:
    # So that creating the database is not counted.
    site.run("migrate")
    lines = as_lines({"question": text} for text in asked[:100])
    runs: dict[str, tuple[list[object], str]] = {
        "import_pairs": (["import_pairs", pairs, CHARACTER], "")
    }
    if trains:
        runs |= {
            "train --part ranker": (["train", CHARACTER, "--part=ranker"], ""),
            "train --part generator": (["train", CHARACTER, "--part=generator"], ""),
            "reply, 100 lines": (["reply", CHARACTER], lines),
            "label_emotions, 100 lines": (
                ["label_emotions", "--language=ja"],
                as_lines({"text": text} for text in asked[:100]),
            ),
        }
    for format in FORMATS:
        output = f"--output={site.folder / 'export'}"
        runs[f"export_pairs, {format}"] = (
            ["export_pairs", CHARACTER, f"--format={format}", output],
            "",
        )
    if site.has(SLUG, "generator"):
        runs = {name: run for name, run in runs.items() if not name.startswith(("import", "train"))}
    archive = site.folder.with_suffix(".zip")
    runs["backup"] = (["backup", archive], "")
    for name, (arguments, given) in runs.items():
        yield "command", name, site.timed(*arguments, given=given)
    yield "command", "restore", Site(site.folder.with_suffix(".restored")).timed("restore", archive)


def calls(
    send: Callable[..., object], posts: list[list[int]], asked: list[str], key: str, trains: bool
) -> Iterator[tuple[str, str, Callable[[], object]]]:
    text, post = cycle(asked).__next__, cycle(posts).__next__
    for path in (*FANS_PAGES.split(), *STAFF_PAGES.split()):
        yield "page", path, partial(send, "GET", HOME + path)
    yield "page", "a question", lambda: send("GET", f"{HOME}q/{post()[0]}/")
    yield "page", "similar questions", lambda: send("POST", f"{HOME}similar/", {"text": text()})
    for path in ("questions/", "answers/", "ranking/", "moderation/posts/"):
        yield "REST", path, partial(send, "GET", API + path)

    def reply(method: str) -> object:
        return send("POST", f"{API}reply/", json={"question": text(), "method": method})

    def complete(method: str, **more: object) -> object:
        body = {"model": f"{SLUG}:{method}", "messages": [{"role": "user", "content": text()}]}
        bearer = {"Authorization": f"Bearer {key}"}
        return send("POST", "/v1/chat/completions", json=body | more, headers=bearer)

    if trains:
        for method in (*RANKER_METHODS, DEFAULT_GENERATOR):
            yield "REST", f"reply, {method}", partial(reply, method)
        yield "/v1/", "best", partial(complete, "best")
        yield "/v1/", "best, streamed", partial(complete, "best", stream=True)
        yield "/v1/", DEFAULT_GENERATOR, partial(complete, DEFAULT_GENERATOR)
        yield "page", "a chat reply", lambda: send("POST", f"{HOME}chat/", {"text": text()})
        yield "page", "fan or bot", partial(send, "POST", f"{HOME}fan-or-bot/")
    writes = {
        "page": (HOME, HOME + "q/{0}/", ("POST", HOME + "a/{1}/like/")),
        "REST": (
            API + "questions/",
            API + "questions/{0}/answers/",
            ("PUT", API + "answers/{1}/like/"),
        ),
    }

    def write(verb: str, path: str) -> object:
        return send(verb, path.format(*post()), {"text": text(), "liked": 1})

    for interface, (ask, answer, like) in writes.items():
        yield interface, "ask", partial(write, "POST", ask)
        yield interface, "answer", partial(write, "POST", answer)
        yield interface, "like", partial(write, *like)


def over_http(site: Site, asked: list[str], trains: bool) -> Iterator[Timing]:
    session, key, posts = json.loads(site.run("shell", "-v0", "--command", CREDENTIALS))
    with site.serving("--only=web") as web, requests.Session() as browser:
        browser.trust_env = False
        browser.cookies.update({"sessionid": session, "csrftoken": CSRF_SECRET})
        browser.headers["X-CSRFToken"] = CSRF_SECRET

        def send(verb: str, path: str, form: Record | None = None, **more: Any) -> None:
            url = f"http://127.0.0.1:{web.port}{path}"
            browser.request(verb, url, data=form, **more).raise_for_status()

        for interface, name, call in calls(send, posts, asked, key, trains):
            times = [seconds_of(call) for _ in range(WARM_UP + REPEATS)]
            yield interface, name, statistics.median(times[WARM_UP:])
        yield (
            "page",
            "export, csv",
            seconds_of(partial(send, "GET", f"{HOME}data/export/?format=csv")),
        )
        yield "REST", "export, jsonl", seconds_of(partial(send, "GET", f"{API}export/"))
        yield "REST", "make a release", seconds_of(partial(send, "POST", f"{API}releases/"))
        download = partial(send, "GET", f"{API}releases/1/download/")
        yield "REST", "download it", seconds_of(download)


def start_up(site: Site) -> Iterator[Timing]:
    start = time.perf_counter()
    with site.serving() as web:
        web.request("GET", HOME)
        assert web.getresponse().status == 200
        yield "command", "serve, to the first page", time.perf_counter() - start


def main(data: Path, folder: Path, pairs: list[int], train_up_to: int) -> None:
    rows = read_lines(everyone(data)) + corpus(data)
    asked = list(dict.fromkeys(row["question"] for row in read_lines(data / "chat-ja/dev.jsonl")))
    limits = {f"NAKANOHITO_{name}_PER_MINUTE": "100000" for name in ("POSTS", "LIKES", "API_CALLS")}
    table: dict[tuple[str, str], dict[int, float]] = defaultdict(dict)
    for size in pairs:
        site, trains = Site(folder / str(size), QUIET | limits), size <= train_up_to
        liked = (row | {"likes": at % 4} for at, row in enumerate(rows[:size]))
        for timings in (
            commands(site, site.file("pairs", liked), asked[::-1], trains),
            over_http(site, asked[::-1], trains),
            start_up(site),
        ):
            for interface, name, seconds in timings:
                table[interface, name][size] = seconds
    print("| Interface | Feature |", *(f"{size:,} pairs |" for size in pairs))
    print("|---" * (2 + len(pairs)) + "|")
    for (interface, name), times in sorted(table.items(), key=lambda row: row[0][0]):
        print(f"| {interface} | {name} |", *(f"{shown(times.get(size))} |" for size in pairs))


def shown(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds:.1f} s" if seconds >= 0.5 else f"{1000 * seconds:.0f} ms"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pairs", type=int, nargs="+", default=[200, 15_112, 150_000])
    parser.add_argument("--train-up-to", type=int, default=150_000, help="larger sites get no bot")
    main(**vars(parser.parse_args()))

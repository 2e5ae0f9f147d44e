"""How long training and replies take. Run it on an idle machine.

python -m benchmarks.speed DATA FOLDER [training] [replies] [retraining] [extended]

`training` needs a FOLDER without the character, and the others reuse what it leaves.
"""

import csv
import gzip
import json
import time
from collections.abc import Callable, Iterable
from http.client import HTTPConnection
from pathlib import Path

import numpy as np

from benchmarks.scratch_site import Record, Site, read_lines, run_measures
from chatbots.engine.method_names import RANKER_METHODS
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.extension import repeated_answers

EXTENDED_PAIRS = 2_600_000
WARM_UP = 30
# Nothing else may run: no retraining, and no rate limit in the way.
QUIET = {
    "NAKANOHITO_RETRAIN_SECONDS": "86400",
    "NAKANOHITO_GENERATOR_RETRAIN_SECONDS": "86400",
    "NAKANOHITO_CHATS_PER_MINUTE": "100000",
}


def everyone(data: Path) -> Path:
    return data / "chat-ja" / "everyone.jsonl"


def corpus(data: Path) -> list[Record]:
    with gzip.open(data / "chat-ja" / "pretrain.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def questions(data: Path) -> list[str]:
    with (data / "ojousama" / "ojousama.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(dict.fromkeys(row["prompt"] for row in csv.DictReader(file)))


def report(name: str, call: Callable[[str], object], texts: Iterable[str]) -> None:
    times = []
    for text in texts:
        start = time.perf_counter()
        call(text)
        times.append(1000 * (time.perf_counter() - start))
    median, p95 = np.percentile(times, [50, 95])
    print(f"{name:<44} median {median:6.1f} ms   p95 {p95:6.1f} ms", flush=True)


def fetch(web: HTTPConnection, path: str, body: Record | None = None) -> bytes:
    content = json.dumps(body).encode() if body else None
    web.request("POST" if body else "GET", path, content, {"Content-Type": "application/json"})
    response = web.getresponse()
    text = response.read()
    if response.status != 200:
        raise RuntimeError(f"{path}: {response.status} {text[:200]!r}")
    return text


def time_replies(site: Site, data: Path, slug: str, methods: Iterable[str], label: str) -> None:
    """A new server for each method, so that no question has been seen before."""
    warm_up = [row["question"] for row in read_lines(data / "chat-ja" / "dev.jsonl")[:WARM_UP]]
    path = f"/api/v1/characters/{slug}/reply/"
    for method in methods:
        with site.serving("--only=web") as web:

            def ask(text: str, web: HTTPConnection = web, method: str = method) -> None:
                fetch(web, path, {"question": text, "method": method})

            for text in warm_up:
                ask(text)
            # The other web process is still starting.
            time.sleep(6)
            web.close()
            report(f"{method} through HTTP, {label}", ask, questions(data))


def training(site: Site, data: Path) -> None:
    """By the site's own worker, from the end of the import until the chat page's banner goes."""
    with site.serving() as web:
        for slug, pairs in (
            ("ojousama", data / "ojousama" / "ojousama.csv"),
            ("everyone", everyone(data)),
        ):
            imported = site.timed("import_pairs", pairs, "--character", slug)
            start, banner = time.perf_counter(), f"/c/{slug}/chat/training/"
            for is_shown in (True, False):
                while bool(fetch(web, banner).strip()) != is_shown:
                    if time.perf_counter() > start + 3600:
                        raise RuntimeError(f"{slug} was not trained within an hour")
                    time.sleep(1)
            web.close()
            trained = time.perf_counter() - start
            print(f"{slug}: imported in {imported:.1f} s, trained in {trained:.0f} s", flush=True)


def replies(site: Site, data: Path) -> None:
    from benchmarks.peer import chatterbot  # Installed for this measure alone.

    peer = chatterbot(read_lines(everyone(data)), site.folder / "chatterbot.sqlite3")
    peer("こんにちは")
    report("ChatterBot in process, 15,112 pairs", peer, questions(data))
    time_replies(site, data, "everyone", RANKER_METHODS, "15,112 pairs")
    time_replies(site, data, "ojousama", ["best"], "202 pairs")


def train(site: Site) -> float:
    return site.timed("train", "--character=everyone", "--part=ranker")


def retraining(site: Site, data: Path) -> None:
    """Changes the character, so run it after measuring quality."""
    new = [row | {"likes": 1} for row in corpus(data) if Pair(**row).asks][-100:]
    site.run("import_pairs", site.file("new", new), "--character", "everyone")
    print(f"train, 100 new liked answers: {train(site):.0f} s")


def extended(site: Site, data: Path) -> None:
    """Real posts, each with several repeated answers as its reply. Changes the character."""
    methods = ("best", "paper-extended")
    time_replies(site, data, "everyone", methods, "no extended pairs")
    answers = list(repeated_answers(Pair(**row) for row in read_lines(everyone(data))))
    posts = list(dict.fromkeys(row["question"] for row in corpus(data)))
    each = -(-EXTENDED_PAIRS // len(posts)) + 1
    rows = (
        {"question": post, "answer": answers[(at + step) % len(answers)]}
        for at, post in enumerate(posts)
        for step in range(each)
    )
    path, start = site.file("extended", rows), time.perf_counter()
    added = site.run("extend_pairs", path, "--character", "everyone").strip()
    print(f"{added} {time.perf_counter() - start:.0f} s")
    print(f"train with them: {train(site):.0f} s", flush=True)
    time_replies(site, data, "everyone", methods, "with extended pairs")


if __name__ == "__main__":
    run_measures([training, replies, retraining, extended], QUIET)

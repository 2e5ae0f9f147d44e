"""The generator: python -m benchmarks.generator DATA FOLDER [MEASURE ...]"""

import csv
import json
import re
import time
from collections import Counter
from pathlib import Path
from statistics import fmean, median, quantiles

import numpy as np

from benchmarks.outside_classifier import OutsideClassifier
from benchmarks.scratch_site import Site, read_lines, run_measures
from chatbots.engine.assets import Assets
from chatbots.engine.emotion.beam import beam_search
from chatbots.engine.emotion.generator_bundle import Generator
from chatbots.engine.emotion.served import Decoding
from chatbots.engine.emotion.vocabulary import MAX_TOKENS
from roleplay.text.emotions import EMOTIONS

JOINT = "enrg-joint"
CHARACTERS = {"everyone": "chat-ja/everyone.jsonl", "ojousama": "ojousama/ojousama.csv"}
PRONOUN = "わたくし"
ENDING = r"(?:です|ます|ません|でした|ました)(?:わ|の)(?:よ|ね)?(?![ぁ-ん])"


def questions(data: Path, count: int) -> list[str]:
    """Spread over the file, whose neighbouring lines come from one dialogue."""
    asked = list(dict.fromkeys(row["question"] for row in read_lines(data / "chat-ja/dev.jsonl")))
    return asked[:: len(asked) // count][:count]


def add(site: Site, data: Path, slug: str) -> None:
    """The first time, this prints how long adapting took."""
    site.add_character(slug, data / CHARACTERS[slug], parts=("ranker", "generator"))


def said(site: Site, data: Path, slug: str, asked: list[dict[str, str]]) -> list[str]:
    add(site, data, slug)
    return [reply["answer"] or "" for reply in site.replies(slug, asked, JOINT)]


def variety_and_voice(site: Site, data: Path) -> None:
    asked, replies = [{"question": question} for question in questions(data, 200)], {}
    for slug in CHARACTERS:
        replies[slug] = said(site, data, slug, asked)
        counts = Counter(replies[slug])
        print(f"{slug}: {len(counts) / 2}% distinct, commonest {max(counts.values()) / 2}%")
        site.file(
            f"read-{slug}", [a | {"answer": r} for a, r in zip(asked, replies[slug], strict=True)]
        )
    with (data / CHARACTERS["ojousama"]).open(encoding="utf-8") as file:
        own = [row["completion"] for row in csv.DictReader(file)]
    for name, marks in {
        "either": f"{PRONOUN}|{ENDING}",
        "ending": ENDING,
        "pronoun": PRONOUN,
    }.items():
        hers, ours = (
            fmean(bool(re.search(marks, text)) for text in texts)
            for texts in (own, replies["ojousama"])
        )
        print(f"voice, {name}: {ours:.1%} of replies, {hers:.1%} of her answers", flush=True)


def requested_emotions(site: Site, data: Path) -> None:
    classifier = OutsideClassifier(data)
    asked = [{"question": q, "emotion": e} for q in questions(data, 40) for e in EMOTIONS]
    for slug in CHARACTERS:
        replies = said(site, data, slug, asked)
        site.file(
            f"emotions-{slug}", [a | {"answer": r} for a, r in zip(asked, replies, strict=True)]
        )
        shown = np.array(classifier.labels(replies)).reshape(-1, len(EMOTIONS)) == EMOTIONS
        each = " ".join(
            f"{e} {share:.0%}" for e, share in zip(EMOTIONS, shown.mean(0), strict=True)
        )
        print(f"{slug}: {shown.mean():.1%} show the emotion ({each})", flush=True)


def one_at_a_time(decoding: Decoding, emotions: range, width: int) -> None:
    def step(*batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        rows = [
            decoding.step(*(part[at : at + 1] for part in batch)) for at in range(len(batch[0]))
        ]
        return np.concatenate([row[0] for row in rows]), np.concatenate([row[1] for row in rows])

    for emotion in emotions:
        beam_search(step, decoding.start, [emotion], width, MAX_TOKENS)


def batching(site: Site, data: Path) -> None:
    add(site, data, "ojousama")
    newest = max(site.folder.glob("bundles/*/generator/*"), key=lambda path: path.stat().st_mtime)
    network = Generator(newest, Assets(site.folder / "assets")).networks[JOINT]
    for width in (8, 30):
        seconds: dict[object, list[float]] = {Decoding.search: [], one_at_a_time: []}
        for question in questions(data, 20):
            for search in (Decoding.search, one_at_a_time):
                start = time.perf_counter()
                search(Decoding(network, question), range(len(EMOTIONS)), width)
                seconds[search].append(time.perf_counter() - start)
        batched, alone = (1000 * median(each) for each in seconds.values())
        print(f"beam {width}: {batched:.0f} ms in one batch, {alone:.0f} ms one at a time")


def http(site: Site, data: Path) -> None:
    add(site, data, "everyone")
    times = []
    with site.serving() as connection:
        for question in questions(data, 110):
            body, start = json.dumps({"question": question, "method": JOINT}), time.perf_counter()
            headers = {"Content-Type": "application/json"}
            connection.request("POST", "/api/v1/characters/everyone/reply/", body, headers)
            assert json.load(connection.getresponse())["answer"]
            times.append(1000 * (time.perf_counter() - start))
    # The first few load the models.
    print(f"HTTP: median {median(times[10:]):.0f} ms, p95 {quantiles(times[10:], n=20)[-1]:.0f} ms")


if __name__ == "__main__":
    run_measures([variety_and_voice, requested_emotions, batching, http])

"""How often each method gives the right reply.

python -m benchmarks.quality DATA FOLDER [selection] [paraphrase] [lacking] [rivals]

FOLDER holds the trained characters, and can be reused from one run to the next.
"""

import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.scratch_site import Record, Site, read_lines, run_measures
from roleplay.text.languages import LANGUAGES

# Mean likes for each wording of the preferred answer, and of each rival.
PREFERRED_LIKES, RIVAL_LIKES = 4.0, 1.5
RIVALS = 2


def evaluate(site: Site, slug: str, test: Path, *options: str) -> None:
    print(f"\n## {slug} on {test.name}")
    print(site.run("evaluate", "--character", slug, "--test", test, *options), end="", flush=True)


def paraphrases(data: Path, language: str, part: str) -> Path:
    return data / "paraphrase" / f"{language}-{part}.jsonl"


def selection(site: Site, data: Path) -> None:
    site.add_character("everyone", data / "chat-ja" / "everyone.jsonl")
    evaluate(site, "everyone", data / "chat-ja" / "selection.jsonl", "--ablate")


def paraphrase(site: Site, data: Path) -> None:
    for language in LANGUAGES:
        slug = f"paraphrase-{language}"
        site.add_character(slug, paraphrases(data, language, "known"), language)
        evaluate(site, slug, paraphrases(data, language, "asked"), "--ablate")


def lacking(site: Site, data: Path) -> None:
    """The character is built without every fourth answer, and asked everything."""
    for language in LANGUAGES:
        slug, known = f"lacking-{language}", read_lines(paraphrases(data, language, "known"))
        left_out = sorted({row["answer"] for row in known})[::4]
        kept = site.file(slug, (row for row in known if row["answer"] not in left_out))
        site.add_character(slug, kept, language)
        evaluate(site, slug, paraphrases(data, language, "asked"), "--method", "best", "search")


def simulated_rivals(known: list[Record], seed: int) -> tuple[list[Record], dict[str, list[str]]]:
    """Pairs, and each real answer's contest with the preferred answer first.

    A rival is the real answer joined to another one, so it fits the question about as well.
    Which of the three the fans prefer is drawn at random, and their likes from Poisson laws.
    """
    rng, draw = random.Random(seed), np.random.default_rng(seed)
    wordings = defaultdict(list)
    for row in known:
        wordings[row["answer"]].append(row["question"])
    pairs, contests = [], {}
    for answer, questions in wordings.items():
        others = rng.sample([other for other in wordings if other != answer], RIVALS)
        contests[answer] = rng.sample(
            [answer, *(f"{answer} {other}" for other in others)], RIVALS + 1
        )
        for place, text in enumerate(contests[answer]):
            for question in questions:
                likes = int(draw.poisson(RIVAL_LIKES if place else PREFERRED_LIKES))
                pairs.append({"question": question, "answer": text, "likes": likes})
    return rng.sample(pairs, len(pairs)), contests


def rivals(site: Site, data: Path) -> None:
    print("\n## Simulated rivals and likes: the preferred answer, of replies to the right question")
    for language in LANGUAGES:
        slug = f"rivals-{language}"
        pairs, contests = simulated_rivals(read_lines(paraphrases(data, language, "known")), seed=0)
        site.add_character(slug, site.file(slug, pairs), language)
        unliked = site.file(f"{slug}-unliked", (pair | {"likes": 0} for pair in pairs))
        site.add_character(f"{slug}-unliked", unliked, language)
        asked = read_lines(paraphrases(data, language, "asked"))
        systems = {method: (slug, method) for method in ("best", "paper", "search")}
        for name, (character, method) in {
            **systems,
            "best - likes": (unliked.stem, "best"),
        }.items():
            replies = site.replies(character, asked, method)
            places = [
                contests[row["answer"]].index(reply["answer"])
                for row, reply in zip(asked, replies, strict=True)
                if reply["answer"] in contests.get(row["answer"], ())
            ]
            won = places.count(0)
            print(
                f"{language}  {name:<12}  {won / len(places):.1%} of {len(places)}"
                f"  ({won / len(asked):.1%} of all {len(asked)})",
                flush=True,
            )


if __name__ == "__main__":
    run_measures([selection, paraphrase, lacking, rivals])

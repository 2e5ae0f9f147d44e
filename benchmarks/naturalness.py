"""Blind ratings of what a fan reads, from 1 to 5, for `best`, `search` and the real reply.

python -m benchmarks.naturalness DATA FOLDER sheet     prints the sheet to rate
python -m benchmarks.naturalness DATA FOLDER RATINGS   reads lines such as "7 a=5 b=2", prints means
"""

import random
import re
import statistics
import sys
from pathlib import Path

from benchmarks.scratch_site import Site, read_lines

# Lines of chat-ja/dev whose question needs no context, chosen before any reply was seen.
STANDALONE_LINES = Path(__file__).with_name("standalone_lines.txt")
LETTERS = "abc"


def items(site: Site, data: Path) -> list[tuple[str, list[str], dict[str, str]]]:
    """Each question, its different replies in random order, and which system gave which."""
    dev = read_lines(data / "chat-ja" / "dev.jsonl")
    rows = [dev[int(line) - 1] for line in STANDALONE_LINES.read_text().split()]
    site.add_character("everyone", data / "chat-ja" / "everyone.jsonl")
    replies = {method: site.replies("everyone", rows, method) for method in ("best", "search")}
    rng, found = random.Random(0), []
    for at, row in enumerate(rows):
        said = {
            name: each[at]["answer"] or "…" for name, each in (replies | {"people": rows}).items()
        }
        texts = sorted(set(said.values()))
        found.append((row["question"], rng.sample(texts, len(texts)), said))
    return found


def main(data: str, folder: str, ratings: str) -> None:
    found = items(Site(Path(folder)), Path(data))
    if ratings == "sheet":
        for number, (question, texts, _) in enumerate(found, start=1):
            print(f"#{number} {question}", *map("{} {}".format, LETTERS, texts), sep="\n")
        return
    lines = Path(ratings).read_text().splitlines()
    rated = [dict(re.findall(r"([a-c])=([1-5])", line)) for line in lines]
    for system in found[0][2]:
        scores = [
            int(given[LETTERS[texts.index(said[system])]])
            for (_, texts, said), given in zip(found, rated, strict=True)
        ]
        error = statistics.stdev(scores) / len(scores) ** 0.5
        print(f"{system:<8} {statistics.mean(scores):.2f} ± {error:.2f} (standard error)")


if __name__ == "__main__":
    main(*sys.argv[1:])

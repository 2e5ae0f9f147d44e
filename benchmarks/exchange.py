"""How import time and export memory grow with size.

python -m benchmarks.exchange [--pairs 15000 150000 1000000] [--formats csv parquet]
"""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.scratch_site import MANAGE, Record, Site, read_lines

DEMO = read_lines(MANAGE.parent / "nakanohito" / "demo" / "fumimaru.jsonl")
FORMATS = ("csv", "xlsx", "jsonl", "parquet", "openai", "sharegpt", "trl", "parlai", "chatterbot")
ROWS_PER_FILE = 500_000


def pairs(numbers: range) -> Iterator[Record]:
    """The demo's texts, numbered. Two answers a question, and every tenth question a follow-up."""
    for n in numbers:
        yield {
            "question": f"{DEMO[n // 2 % len(DEMO)]['question']} {n // 2}",
            "answer": f"{DEMO[n % len(DEMO)]['answer']} {n}",
            "likes": n * n % 7,
            "emotion": "happiness" if n % 3 else None,
            "author": f"fan {n // 40}",
            "created_at": f"2024-03-{1 + n % 28:02}T09:30:00+09:00",
            "id": n,
            "follows": n // 20 * 20 if n % 20 >= 18 else None,
        }


def cost(site: Site, *arguments: object) -> tuple[float, float]:
    """A command's CPU seconds and peak memory in MB, its start included."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(**site.launch(*arguments, "--character", "bench"), **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{arguments} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(site: Site, size: int, formats: list[str]) -> None:
    # So that creating the database is not counted.
    site.run("import_pairs", site.file("first", pairs(range(1))), "--character", "other")
    parts = (range(at, min(at + ROWS_PER_FILE, size)) for at in range(0, size, ROWS_PER_FILE))
    seconds, peaks = zip(
        *(cost(site, "import_pairs", site.file("pairs", pairs(part))) for part in parts),
        strict=True,
    )
    print(f"| {size:,} | import | {sum(seconds):.1f} | {max(peaks):.0f} |", flush=True)
    for format in formats:
        spent, peak = cost(site, "export_pairs", "--format", format, "--output", os.devnull)
        print(f"| {size:,} | export {format} | {spent:.1f} | {peak:.0f} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, nargs="+", default=[15_000, 150_000])
    parser.add_argument("--formats", choices=FORMATS, nargs="*", default=FORMATS)
    given = parser.parse_args()
    print("| Pairs | Work | CPU seconds | Peak MB |\n|---|---|---|---|")
    for size in given.pairs:
        with TemporaryDirectory() as folder:
            measure(Site(Path(folder)), size, given.formats)

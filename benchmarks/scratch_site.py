"""A site in a folder of its own, driven as users drive it: by commands and over HTTP."""

import argparse
import http.client
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

MANAGE = Path(__file__).parent.parent / "manage.py"

Record = dict[str, Any]


def read_lines(path: Path) -> list[Record]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def as_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@dataclass
class Site:
    folder: Path
    variables: dict[str, str] = field(default_factory=dict)

    def launch(self, *arguments: object) -> dict[str, Any]:
        return {
            "args": [sys.executable, MANAGE, *map(str, arguments)],
            "env": os.environ | {"NAKANOHITO_DATA": str(self.folder)} | self.variables,
            "encoding": "utf-8",
        }

    def run(self, *arguments: object, given: str = "") -> str:
        done = subprocess.run(**self.launch(*arguments), input=given, capture_output=True)
        if done.returncode:
            sys.exit(done.stderr)
        return str(done.stdout)

    def timed(self, *arguments: object, given: str = "") -> float:
        start = time.perf_counter()
        self.run(*arguments, given=given)
        return time.perf_counter() - start

    def file(self, name: str, records: Iterable[Record]) -> Path:
        self.folder.mkdir(parents=True, exist_ok=True)
        path = self.folder / f"{name}.jsonl"
        with path.open("w", encoding="utf-8") as file:
            file.writelines(as_lines([record]) for record in records)
        return path

    def marker(self, slug: str, part: str) -> Path:
        return self.folder / f"{slug}-has-{part}"

    def has(self, slug: str, part: str) -> bool:
        return self.marker(slug, part).exists()

    def add_character(
        self, slug: str, pairs: Path, language: str = "ja", parts: Sequence[str] = ("ranker",)
    ) -> None:
        """Imports and trains, unless an earlier run in this folder has."""
        for part in parts:
            if not self.has(slug, part):
                self.run("import_pairs", pairs, "--character", slug, "--language", language)
                print(self.run("train", "--character", slug, "--part", part), end="", flush=True)
                self.marker(slug, part).touch()

    def replies(self, slug: str, asked: Iterable[Record], method: str = "best") -> list[Record]:
        lines = self.run("reply", "--character", slug, "--method", method, given=as_lines(asked))
        return [json.loads(line) for line in lines.split("\n")[:-1]]

    @contextmanager
    def serving(self, *arguments: str) -> Iterator[http.client.HTTPConnection]:
        launch = self.launch("serve", "--port", 0, "--no-demo", *arguments)
        with subprocess.Popen(**launch, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                port = re.findall(r":(\d+)/", server.stdout.readline())[0]
                yield http.client.HTTPConnection("127.0.0.1", int(port))
            finally:
                server.terminate()


def run_measures(
    measures: Sequence[Callable[[Site, Path], None]], variables: dict[str, str] | None = None
) -> None:
    """The command line of a benchmark: DATA FOLDER, and the measures to run if not all."""
    by_name = {measure.__name__: measure for measure in measures}
    parser = argparse.ArgumentParser()
    parser.add_argument("data", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("measures", nargs="*", default=by_name, help=" ".join(by_name))
    given = parser.parse_args()
    for name in given.measures:
        by_name[name](Site(given.folder, variables or {}), given.data)

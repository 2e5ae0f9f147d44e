"""Labelled questions, from the public data and from the starter's model-written examples."""

import csv
import gzip
import json
import random
import re
from collections.abc import Callable, Sequence
from itertools import accumulate, product
from pathlib import Path
from typing import Any, NamedTuple

from chatbots.engine.signals.niilc import niilc_layers
from chatbots.engine.signals.sekine import LAYERS
from chatbots.engine.signals.weak_labels import weak_centers, weak_type
from roleplay.text.words import Word, words

SOURCES = Path(__file__).parents[1] / "starter" / "sources"
NO_ENTITY = ("", "", "")
# How far each source's labels are trusted.
WRITTEN_WEIGHT, NIILC_WEIGHT, FRAME_WEIGHT, WEAK_WEIGHT = 6.0, 4.0, 2.0, 1.0
CHAT_TURNS_READ, CHAT_TURNS_A_TYPE, COMMONSENSE_ROWS = 150_000, 1200, 4000
COMMON_TYPES = {"yes_no": 4000, "statement": 2500}
# An entity of another kind in the reply is small talk, not what was asked for.
THINGS = ("1:Product", "1:Natural_Object", "1:Color")
WANTED = {
    "person": ("1:Person",),
    "place": ("1:Location", "1:Facility"),
    "time": ("1:Time_Top",),
    "quantity": ("1:Numex", "2:Periodx"),
    "thing": THINGS,
    "preference": (*THINGS, "1:Person", "1:Location"),
}

Recogniser = Callable[[Sequence[str]], list[frozenset[str]]]


class Example(NamedTuple):
    """A label that is None is unknown, and the example is left out of that model."""

    words: list[Word]
    weight: float
    general_type: str | None = None
    layers: tuple[str, ...] | None = None
    centers: list[range] | None = None


def read_rows(path: Path) -> list[dict[str, Any]]:
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [json.loads(line) for line in content.splitlines()]


def word_spans(of: list[Word], offsets: Sequence[Sequence[int]]) -> list[range]:
    """The words that overlap each span of characters."""
    edges = [0, *accumulate(len(word.surface) for word in of)]
    covered = (
        [i for i in range(len(of)) if edges[i] < stop and edges[i + 1] > start]
        for start, stop in offsets
    )
    return [range(positions[0], positions[-1] + 1) for positions in covered]


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def marked_example(text: str, weight: float, general_type: str, entity: str) -> Example:
    """Square brackets in `text` mark the center words, and the entity "-" is none."""
    marked = enumerate(re.finditer(r"\[.+?\]", text))
    offsets = [(m.start() - 2 * n, m.end() - 2 * n - 2) for n, m in marked]
    split = words(re.sub(r"[\[\]]", "", text), "ja")
    layers = NO_ENTITY if entity == "-" else LAYERS[entity]
    return Example(split, weight, general_type, layers, word_spans(split, offsets))


def written_examples(path: Path = SOURCES / "questions-ja.tsv") -> list[Example]:
    return [
        marked_example(row["text"], WRITTEN_WEIGHT, row["type"], row["entity"])
        for row in read_table(path)
    ]


def noun_examples(path: Path = SOURCES / "question-nouns-ja.tsv") -> list[Example]:
    """Teaches which noun asks for which entity, by putting each into a few frames."""
    found = []
    for row in read_table(path):
        frames = {"[{}]は？": row["type"], "その[{}]を教えて": row["type"]}
        if row["type"] != "quantity":
            frames["好きな[{}]は何？"] = "preference"
        for noun, (frame, name) in product(row["nouns"].split(), frames.items()):
            found.append(marked_example(frame.format(noun), FRAME_WEIGHT, name, row["entity"]))
    return found


def niilc_examples(path: Path) -> list[Example]:
    return [
        Example(words(row["question"], "ja"), NIILC_WEIGHT, layers=layers)
        for row in read_rows(path)
        if (layers := niilc_layers(row["entity_type"]))
    ]


def only_type(entities: frozenset[str], kinds: Sequence[str] = ()) -> tuple[str, ...] | None:
    """The three layers of a reply's entity, if it has exactly one type of the given kinds."""
    types = [LAYERS[name[2:]] for name in entities if name.startswith("3:")]
    fitting = [layers for layers in types if not kinds or set(layers) & set(kinds)]
    return fitting[0] if len(fitting) == 1 else None


def commonsense_examples(path: Path, recognise: Recogniser) -> list[Example]:
    rows = read_rows(path)[:COMMONSENSE_ROWS]
    # GiNZA was trained on sentences, not on bare words.
    entities = recognise([f"それは{row['answer']}です。" for row in rows])
    return [
        Example(words(row["question"], "ja"), WEAK_WEIGHT, layers=layers)
        for row, found in zip(rows, entities, strict=True)
        if (layers := only_type(found))
    ]


def chat_examples(path: Path, recognise: Recogniser) -> list[Example]:
    rows = list({row["question"]: row for row in read_rows(path)}.values())
    random.Random(0).shuffle(rows)
    by_type: dict[str, list[tuple[list[Word], str]]] = {}
    for row in rows[:CHAT_TURNS_READ]:
        split = words(row["question"], "ja")
        if name := weak_type(split):
            turns = by_type.setdefault(name, [])
            if len(turns) < COMMON_TYPES.get(name, CHAT_TURNS_A_TYPE):
                turns.append((split, row["answer"]))
    found = []
    for name, turns in by_type.items():
        layers: Sequence[tuple[str, ...] | None] = [NO_ENTITY] * len(turns)
        if name in WANTED:
            layers = [only_type(e, WANTED[name]) for e in recognise([a for _, a in turns])]
        for (split, _), asked in zip(turns, layers, strict=True):
            found.append(Example(split, WEAK_WEIGHT, name, asked, weak_centers(split)))
    return found


def training_examples(data: Path, recognise: Recogniser) -> list[Example]:
    return [
        *written_examples(),
        *noun_examples(),
        *niilc_examples(data / "question-types" / "niilc-dev.jsonl"),
        *commonsense_examples(data / "question-types" / "commonsense.jsonl", recognise),
        *chat_examples(data / "chat-ja" / "pretrain.jsonl.gz", recognise),
    ]

"""A trained bot on disk: a folder that never changes, described by its manifest."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from chatbots.engine.errors import EngineError
from chatbots.engine.pairs import Pair
from chatbots.engine.weights import Weights

FORMAT = 2
MANIFEST_FILE = "manifest.json"
PAIRS_FILE = "pairs.json"
INDEX_FOLDER = "index"
WORD_VECTORS_FOLDER = "word-vectors"
# Answer text -> log p(A), and answer text -> the types of its named entities.
PRIORS_FILE = "priors.json"
ENTITIES_FILE = "entities.json"
# Text -> the emotion that the labeller reads in it.
LABELS_FILE = "labels.json"
# There only when the labeller has learned from this character's fans.
LABELLER_FOLDER = "labeller"


@dataclass(frozen=True)
class Manifest:
    language: str
    weights: Weights
    data_hash: str = ""
    settings: dict[str, Any] = field(default_factory=dict)
    # Role -> name among the shared assets: dictionary, encoder, labeller, questions,
    # word_vectors, extended.
    assets: dict[str, str] = field(default_factory=dict)
    # The hash of the starter that training began from, if the language has one.
    starter: str | None = None
    # How many pairs there were when the seq2seq model last began afresh from the starter.
    pairs_at_full_training: int = 0
    # Why the bot has no sentence encoder, when it was meant to have one.
    encoder_problem: str | None = None


def write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False), "utf-8")


def file_sizes(folder: Path) -> dict[str, int]:
    files = (p for p in folder.rglob("[!.]*") if p.is_file() and p.name != MANIFEST_FILE)
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}


def write_manifest(folder: Path, manifest: Any) -> None:
    """`manifest` is either part's dataclass. The sizes let a damaged bundle be refused whole."""
    seal = {"files": file_sizes(folder), "format": FORMAT}
    write_json(folder / MANIFEST_FILE, asdict(manifest) | seal)


def manifest_fields(folder: Path) -> dict[str, Any]:
    try:
        stored = json.loads((folder / MANIFEST_FILE).read_bytes())
    except (OSError, ValueError) as error:
        raise EngineError(f"The bot in {folder.name} has no readable manifest.") from error
    if (found := stored.pop("format")) != FORMAT:
        raise EngineError(f"The bot in {folder.name} has format {found}, not {FORMAT}.")
    if damaged := dict(stored.pop("files").items() - file_sizes(folder).items()):
        raise EngineError(f"The bot in {folder.name} is damaged: {', '.join(sorted(damaged))}.")
    return dict(stored)


def read_manifest(folder: Path) -> Manifest:
    stored = manifest_fields(folder)
    return Manifest(weights=Weights(**stored.pop("weights")), **stored)


def write_pairs(folder: Path, pairs: Sequence[Pair]) -> None:
    write_json(folder / PAIRS_FILE, pairs)


def read_pairs(folder: Path) -> list[Pair]:
    return parse_pairs((folder / PAIRS_FILE).read_bytes())


def parse_pairs(content: bytes) -> list[Pair]:
    return [Pair(*row) for row in json.loads(content)]


def read_labels(folder: Path) -> dict[str, str]:
    manifest_fields(folder)
    return dict(json.loads((folder / LABELS_FILE).read_bytes()))


def asset_names(folder: Path) -> list[str]:
    return list(manifest_fields(folder)["assets"].values())

"""What an operator can choose about training."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

DEFAULT_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


@dataclass(frozen=True)
class Settings:
    language: str
    # What the rules say when asked the bot's name.
    name: str = ""
    seed: int = 0
    like_cap: int = 50
    # A name on the Hugging Face hub or a folder. Empty trains without a sentence encoder.
    encoder: str = DEFAULT_ENCODER
    word_vectors: Path | None = None
    aiml_files: tuple[Path, ...] = ()
    # The operator's own starter weights by name, which come before the shipped ones.
    starters: Mapping[str, Path] = field(default_factory=dict)

    def recorded(self) -> dict[str, Any]:
        """For a manifest, which holds no path of the machine that trained it."""
        # The manifest has the hash of the one starter that matters to it.
        chosen = {name: value for name, value in asdict(self).items() if name != "starters"}
        return dict(json.loads(json.dumps(chosen, default=lambda path: path.name)))

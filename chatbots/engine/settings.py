"""What an operator can choose about training."""

import json
from dataclasses import asdict, dataclass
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
    # The operator's own starter weights, which come before the shipped ones.
    starters: Path | None = None

    def recorded(self) -> dict[str, Any]:
        """For a manifest, which holds no path of the machine that trained it."""
        return dict(json.loads(json.dumps(asdict(self), default=lambda path: path.name)))

"""Model-written wordings of things that fans say, in every language."""

import json
from typing import NamedTuple

from chatbots.engine.starter.folders import SHIPPED

HELD_OUT_EVERY = 5


class Intent(NamedTuple):
    wordings: list[str]
    answer: str


def read_intents(language: str, held_out: bool) -> list[Intent]:
    return [
        Intent(**json.loads(line)[language])
        for file in sorted((SHIPPED / "sources").glob("wordings-*.jsonl"))
        for number, line in enumerate(file.read_text("utf-8").splitlines(), start=1)
        if (number % HELD_OUT_EVERY == 0) == held_out
    ]


def tuning_intents(language: str) -> list[Intent]:
    return read_intents(language, held_out=False)


def held_out_intents(language: str) -> list[Intent]:
    """The encoder never sees these, so the starter's signal weights can be learned on them."""
    return read_intents(language, held_out=True)

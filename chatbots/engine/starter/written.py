"""The model-written lines and replies that teach emotions which public data lacks."""

import json
from collections.abc import Sequence
from typing import Any

from chatbots.engine.emotion.labeller_training import Example
from chatbots.engine.pairs import Pair
from chatbots.engine.starter.folders import SHIPPED
from roleplay.text.keys import text_hash

SOURCES = SHIPPED / "sources"
# Replies are all polite and explicit, so too many would narrow the labeller.
REPLIES_FOR_LABELLER = 3000


def records(name: str) -> list[dict[str, Any]]:
    file = SOURCES / f"{name}.jsonl"
    return [json.loads(line) for line in file.read_bytes().splitlines()] if file.exists() else []


def written_pairs(language: str, corpus: Sequence[Pair] = ()) -> tuple[list[Pair], list[Pair]]:
    """Those with a question of their own, and those that name one of the corpus by its hash."""
    asked = {text_hash(pair.question): pair.question for pair in corpus}
    whole: list[Pair] = []
    of_corpus: list[Pair] = []
    for replies in records(f"replies-{language}"):
        question, pairs = replies.pop("to"), whole
        if isinstance(question, int):
            question, pairs = asked.get(question), of_corpus
        pairs += [Pair(question, text, emotion=e) for e, text in replies.items() if question]
    return whole, of_corpus


def written_examples(language: str) -> list[Example]:
    pairs = sorted(written_pairs(language)[0], key=lambda pair: text_hash(pair.answer))
    return [Example(**record) for record in records(f"emotions-{language}")] + [
        Example(pair.answer, str(pair.emotion), True) for pair in pairs[:REPLIES_FOR_LABELLER]
    ]

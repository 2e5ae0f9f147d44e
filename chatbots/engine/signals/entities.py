"""The entity types in Japanese answers. For training only: GiNZA takes 430 MB."""

import threading
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from chatbots.engine.signals.sekine import LAYERS
from roleplay.text.words import SUDACHI_CHARACTERS

if TYPE_CHECKING:
    from spacy.language import Language

NOT_NEEDED = (
    "parser",
    "attribute_ruler",
    "morphologizer",
    "compound_splitter",
    "bunsetu_recognizer",
)
BATCH_SIZE = 64
# A pipeline raises when two threads share it.
pipeline_lock = threading.Lock()


def answer_entities(texts: Sequence[str]) -> list[frozenset[str]]:
    """For each text, its entities' types in all three layers, such as "1:Location"."""
    if not texts:
        return []
    distinct = list(dict.fromkeys(texts))
    readable = (text[:SUDACHI_CHARACTERS].encode(errors="replace").decode() for text in distinct)
    with pipeline_lock:
        found = {
            text: frozenset(name for entity in doc.ents for name in LAYERS.get(entity.label_, ()))
            for text, doc in zip(
                distinct, recogniser().pipe(readable, batch_size=BATCH_SIZE), strict=True
            )
        }
    return [found[text] for text in texts]


@cache
def recogniser() -> "Language":
    # Importing spaCy takes seconds, which a run with nothing new to read should not pay.
    import spacy
    from thinc.api import NumpyOps

    pipeline = spacy.load("ja_ginza", exclude=NOT_NEEDED)
    # numpy's BLAS is over twice as fast as the BLIS that thinc bundles.
    ops = NumpyOps(use_blis=False)
    for _, component in pipeline.pipeline:
        for layer in component.model.walk():  # type: ignore[attr-defined]
            layer.ops = ops
    return pipeline

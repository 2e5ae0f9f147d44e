"""What has happened to the character's answers since its bot was trained."""

from collections.abc import Callable, Sequence

from chatbots.engine.pairs import Pair
from chatbots.engine.parts import Parts
from chatbots.engine.retrieval.memory_index import MemoryIndex
from chatbots.engine.retrieval.shelf import Shelf

# Returns those of the pairs that may still be said, with today's likes and pins.
Check = Callable[[Sequence[Pair]], list[Pair]]


class Fresh:
    """Pairs that the bundle lacks, newest first."""

    def __init__(self, parts: Parts, pairs: Sequence[Pair] = ()) -> None:
        self.pairs, self.shelf = pairs, Shelf(pairs)
        self.index = MemoryIndex(self.shelf.pairs, parts.reader, parts.index.mean_lengths)

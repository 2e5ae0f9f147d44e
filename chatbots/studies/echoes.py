"""Which fan's answer a generated reply recites, so that it is withdrawn with that answer."""

from collections.abc import Sequence

from rapidfuzz import fuzz, process

from chatbots.engine.emotion.screening import NEAR_COPY, pieces
from chatbots.engine.pairs import Pair


class Echoes:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self.exact = {pair.answer: pair.id for pair in pairs}
        self.by_piece = {piece: pk for text, pk in self.exact.items() for piece in pieces(text)}
        self.pieces = sorted(self.by_piece)

    def source_of(self, text: str) -> int | None:
        if text in self.exact:
            return self.exact[text]
        for piece in sorted(pieces(text), key=len, reverse=True):
            closest = process.extractOne(
                piece, self.pieces, scorer=fuzz.ratio, score_cutoff=NEAR_COPY
            )
            if closest:
                return self.by_piece[closest[0]]
        return None

"""Questions kept from the seq2seq model, to learn weights on and to check new versions by."""

from collections.abc import Sequence
from dataclasses import dataclass

from chatbots.engine.pairs import Pair
from roleplay.text.keys import text_hash
from roleplay.text.split import split_of

FEWEST, MOST = 50, 400


@dataclass(frozen=True)
class HeldOut:
    """The bot still finds and says these pairs: only its seq2seq model goes without them."""

    training: list[Pair]
    weighing: list[Pair]
    checking: list[Pair]


def hold_out(pairs: Sequence[Pair]) -> HeldOut:
    """The lowest hashes of a split, so that a question can leave the set but never join it late.

    A character too small to spare enough questions trains on all of them.
    """
    hashes = [text_hash(pair.question) for pair in pairs]
    best: dict[int, Pair] = {}
    for number, pair in zip(hashes, pairs, strict=True):
        if pair.follows is None and (number not in best or pair.likes > best[number].likes):
            best[number] = pair
    splits: dict[str, list[int]] = {"train": [], "dev": [], "test": []}
    for number in sorted(best):
        splits[split_of(best[number].question)].append(number)
    dev, test = splits["dev"][:MOST], splits["test"][:MOST]
    if min(len(dev), len(test)) < FEWEST:
        return HeldOut(list(pairs), [], [])
    kept_back = {*dev, *test}
    training = [p for number, p in zip(hashes, pairs, strict=True) if number not in kept_back]
    return HeldOut(training, [best[number] for number in dev], [best[number] for number in test])


def unseen(pairs: Sequence[Pair], others: Sequence[Pair]) -> list[Pair]:
    """The checking pairs of one model, less those that a model of `others` was trained on."""
    seen = {text_hash(pair.question) for pair in hold_out(others).training}
    return [pair for pair in hold_out(pairs).checking if text_hash(pair.question) not in seen]

"""Methods side by side on questions whose right answer is known."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from types import MappingProxyType
from typing import NamedTuple

from chatbots.engine.bot import Bot, retrieve
from chatbots.engine.evaluation.lists import with_distractors
from chatbots.engine.evaluation.tables import aligned, mean
from chatbots.engine.messages import Reply, Request
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.changes import Check, Fresh
from chatbots.engine.retrieval.query import Query
from roleplay.text.keys import text_key

CANDIDATES = 20

System = Callable[[Request], Reply]


class Case(NamedTuple):
    request: Request
    # Empty when there are only grades.
    answer: str
    emotion: str | None = None
    # Reply -> 0, 1 or 2.
    grades: Mapping[str, int] = MappingProxyType({})


@dataclass
class Tally:
    """Each list has an entry for each case that it speaks of."""

    is_right: list[bool] = field(default_factory=list)
    reciprocal_ranks: list[float] = field(default_factory=list)
    confident_when_right: list[bool] = field(default_factory=list)
    unsure_when_lacking: list[bool] = field(default_factory=list)

    def add(self, reply: Reply, answer: str, is_lacking: bool) -> None:
        if is_lacking:
            self.unsure_when_lacking.append(not reply.confident)
            return
        keys = [text_key(each.answer) for each in reply.ranked]
        rank = keys.index(text_key(answer)) + 1 if text_key(answer) in keys else None
        self.is_right.append(rank == 1)
        self.reciprocal_ranks.append(1 / rank if rank else 0)
        if rank == 1:
            self.confident_when_right.append(reply.confident)


def selection_cases(pairs: Sequence[Pair]) -> list[Case]:
    """Each pair's answer among others. Sorted, so that its place gives nothing away."""
    return [
        Case(Request(pair.question, candidates=tuple(sorted(answers))), pair.answer, pair.emotion)
        for pair, answers in zip(pairs, with_distractors(pairs, CANDIDATES, seed=1), strict=True)
    ]


def ablations(bot: Bot, fresh: Fresh, check: Check) -> Iterator[tuple[str, System]]:
    """`best` with each signal left out in turn, and then with no likes to go by."""
    best = bot.methods["best"]
    query_for = lru_cache(maxsize=1)(partial(bot.query, fresh=fresh, check=check))

    # Given texts are measured once for all ablations, since every one of them gets every signal.
    @lru_cache(maxsize=1)
    def adopted(query: Query) -> list[Candidate]:
        return best.adopt(query, list(dict.fromkeys(query.request.candidates or ())))

    def without(signal: str, request: Request) -> Reply:
        weights = {name: weight for name, weight in best.weights.items() if name != signal}
        method = replace(best, weights=weights, adopt=lambda query, _: list(adopted(query)))
        return retrieve(query_for(request), method)

    def unliked(pairs: Sequence[Pair]) -> list[Pair]:
        return [pair._replace(likes=0) for pair in check(pairs)]

    for signal in best.weights:
        if signal != "likes":
            yield f"best - {signal}", partial(without, signal)
    yield "best - likes", partial(bot.reply, fresh=fresh, check=unliked)


def compare(
    systems: Mapping[str, System], cases: Sequence[Case], has_answer: Callable[[str], bool]
) -> dict[str, Tally]:
    tallies = {name: Tally() for name in systems}
    for request, answer, *_ in cases:
        is_lacking = not request.candidates and not has_answer(answer)
        for name, system in systems.items():
            tallies[name].add(system(request), answer, is_lacking)
    return tallies


def table(tallies: Mapping[str, Tally]) -> str:
    rows = [("method", "right first", "MRR", "right and confident", "lacking and unsure")]
    rows += [
        (
            name,
            mean(each.is_right),
            mean(each.reciprocal_ranks, ".3f"),
            mean(each.confident_when_right),
            mean(each.unsure_when_lacking),
        )
        for name, each in tallies.items()
    ]
    counted = next(iter(tallies.values()))
    return (
        f"{aligned(rows)}\n{len(counted.is_right)} questions with a right answer to find, and "
        f"{len(counted.unsure_when_lacking)} whose answer the character lacks."
    )

"""The one pipeline behind every retrieval method: candidates, signals, weights."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass

from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.query import Query
from chatbots.engine.signals.table import STAGES

EVERYONE = (10**9,) * len(STAGES)


@dataclass(frozen=True)
class Method:
    retrieve: Callable[[Query], list[Candidate]]
    # Makes candidates of the texts that a request gives.
    adopt: Callable[[Query, Sequence[str]], list[Candidate]]
    weights: Mapping[str, float]
    # How many retrieved candidates go on to each stage of signals.
    survivors: tuple[int, ...] = EVERYONE
    # Whether fans' preference settles which of a question's rival answers is said.
    is_consistent: bool = False

    def parts(self, candidate: Candidate) -> dict[str, float]:
        signals = candidate.signals
        return {name: w * signals[name] for name, w in self.weights.items() if name in signals}

    def score(self, candidate: Candidate) -> float:
        return sum(self.parts(candidate).values())


def measure(query: Query, candidates: Sequence[Candidate], names: Collection[str]) -> None:
    """Add the named signals to candidates that lack them."""
    for stage in STAGES:
        for name, signal in stage.items():
            if name in names and any(name not in each.signals for each in candidates):
                values = signal(query, candidates)
                for candidate, value in zip(
                    candidates, () if values is None else values, strict=False
                ):
                    candidate.signals[name] = float(value)


def rank(query: Query, method: Method) -> list[Candidate]:
    """Every candidate, best first."""
    if given := query.request.candidates:
        ranked, survivors = method.adopt(query, list(dict.fromkeys(given))), EVERYONE
    else:
        ranked, survivors = method.retrieve(query), method.survivors
    for stage, most in zip(STAGES, survivors, strict=True):
        going_on, names = ranked[:most], stage.keys() & method.weights.keys()
        measure(query, going_on, names)
        # Those left behind take the worst values seen, which keeps scores in order.
        for name in names & going_on[0].signals.keys() if going_on else ():
            worst = min(candidate.signals[name] for candidate in going_on)
            for candidate in ranked[most:]:
                candidate.signals[name] = worst
        ranked[:most] = sorted(going_on, key=lambda candidate: -method.score(candidate))
    return ranked

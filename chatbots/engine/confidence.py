"""Whether a reply is likely to be right."""

from collections.abc import Sequence

from chatbots.engine.ranking import measure
from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.query import Query
from chatbots.engine.weights import Weights

EVIDENCE = (
    "closest_wording",
    "all_wordings",
    "answer_vector",
    "question_words",
    "question_letters",
)
RUNNERS_UP = 3


def evidence(query: Query, winner: Candidate, others: Sequence[Candidate]) -> dict[str, float]:
    """The winner's signals, and how close other questions come, which says how easy those were."""
    measure(query, [winner], EVIDENCE)
    closeness = query.closeness([pair for each in others for pair in each.wordings[:1]])
    runners_up = float(sum(sorted(closeness)[-RUNNERS_UP:])) / RUNNERS_UP
    return {name: winner.signals[name] for name in EVIDENCE} | {"runners_up": runners_up}


def is_confident(
    query: Query,
    winner: Candidate,
    others: Sequence[Candidate],
    weights: Weights,
) -> bool:
    """`others` are the candidates that answer other questions than the winner's."""
    measure(query, [winner], ["same_question"])
    found = evidence(query, winner, others) | {"bias": 1.0}
    found["runners_up"] = max(found["runners_up"], weights.least_runners_up)
    log_odds = sum(weight * found[name] for name, weight in weights.confidence.items())
    return log_odds > 0 or bool(winner.signals["same_question"])

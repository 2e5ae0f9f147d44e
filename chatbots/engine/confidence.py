"""Whether a reply is likely to be right."""

from collections.abc import Mapping, Sequence

from chatbots.engine.ranking import measure
from chatbots.engine.retrieval.candidates import Candidate
from chatbots.engine.retrieval.query import Query

EVIDENCE = ("closest_wording", "all_wordings", "answer_vector", "question_words", "question_letters")
# Either means that fans answered this very question.
CERTAIN = ("same_question",)


def evidence(query: Query, rivals: Sequence[Candidate], others: Sequence[Candidate]) -> dict[str, float]:
    """The winner's signals, and how close the next questions come, which says how easy that was."""
    winner = rivals[0]
    measure(query, [winner], (*EVIDENCE, *CERTAIN))
    nearest = sorted(query.closeness([pair for each in others for pair in each.wordings[:1]]))[-5:]
    runners_up = float(sum(nearest)) / 5
    return {name: winner.signals[name] for name in (*EVIDENCE, *CERTAIN)} | {
        "runners_up": runners_up,
        "bias": 1.0,
    }


def is_confident(found: Mapping[str, float], weights: Mapping[str, float]) -> bool:
    log_odds = sum(weight * found[name] for name, weight in weights.items())
    return log_odds > 0 or any(found[name] for name in CERTAIN)

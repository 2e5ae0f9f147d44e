"""The methods that a bot can reply by."""

from chatbots.engine.ranking import EVERYONE, Method
from chatbots.engine.retrieval.candidates import (
    given,
    given_and_searched,
    pooled,
    searched,
    searched_and_extended,
)
from chatbots.engine.weights import Weights

EQUATION_2 = dict.fromkeys(
    ("search", "question_type", "center_word", "translation", "reverse_translation", "word2vec"),
    1.0,
)


def retrieval_methods(weights: Weights) -> dict[str, Method]:
    return {
        "search": Method(searched, given_and_searched, {"search": 1.0}),
        "paper": Method(searched, given_and_searched, EQUATION_2),
        "paper-extended": Method(searched_and_extended, given_and_searched, EQUATION_2),
        "best": Method(pooled, given, weights.signals, (EVERYONE[0], 8, 3), is_consistent=True),
    }

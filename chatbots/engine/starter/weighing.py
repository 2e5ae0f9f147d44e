"""Rebuilds weights.json: `python -m chatbots.engine.starter.weighing CORPUS FOLDER`.

CORPUS is the Japanese pre-training corpus, whose lines sources/graded-replies.jsonl grades.
FOLDER keeps the bots that are trained on the way.
"""

import gzip
import json
import sys
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression

from chatbots.engine.assets import Assets
from chatbots.engine.bot import Bot
from chatbots.engine.confidence import evidence
from chatbots.engine.evaluation.lists import Listing, signal_values
from chatbots.engine.evaluation.weighing import learn_weights
from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.engine.ranking import measure
from chatbots.engine.retrieval.candidates import Candidate, given, pooled
from chatbots.engine.retrieval.query import Query
from chatbots.engine.settings import DEFAULT_ENCODER, Settings
from chatbots.engine.starter.folders import SHIPPED
from chatbots.engine.starter.wordings import held_out_intents, tuning_intents
from chatbots.engine.training import train
from chatbots.engine.weights import WEIGHTS_FILE, Weights

LEARNED = (
    "closest_wording",
    "all_wordings",
    "answer_vector",
    "answer_bag",
    "question_words",
    "question_letters",
    "other_conversation",
    "echo_words",
    "echo_letters",
    "question_type",
    "center_word",
    "word2vec",
    "forward",
    "reverse",
)
# The site's rules, which no example can teach. In log odds, like the rest.
CHOSEN = {"same_question": 6.0, "follow_up": 12.0, "likes": 0.3, "pinned": 1.5}
# The seq2seq scores carry the likes, so they never drop out. Every candidate here has wordings,
# but a request's own have none: those need the encoder, more than a model that only memorised.
FLOORS = {"forward": 0.01, "reverse": 0.01, "answer_vector": 2.0}
CEILINGS = {"forward": 0.05}
CONFIDENT_WHEN_RIGHT = 0.8
GRADED_PAIRS = 6000
ASKED_WORDINGS = 8
LIST_SIZE = 12


class Example(NamedTuple):
    query: Query
    candidates: list[Candidate]
    right: set[str]


def trained(pairs: Sequence[Pair], folder: Path, language: str, encoder: str) -> Bot:
    assets = Assets(folder.parent / "assets")
    if not folder.exists():
        train(pairs, folder, Settings(language, encoder=encoder), assets)
    return Bot.load(folder, assets)


def reworded(folder: Path, language: str, encoder: str) -> Iterator[Example]:
    """Held-out intents, known by one to three wordings among distractors, asked in others."""
    intents = held_out_intents(language)
    known = [(i.wordings[: 1 + at % 3], i.answer) for at, i in enumerate(intents)]
    known += [
        (i.wordings[: 1 + at % 3], i.answer) for at, i in enumerate(tuning_intents(language)[::3])
    ]
    rows = [(wording, answer) for wordings, answer in known for wording in wordings]
    pairs = [Pair(*row, id=at) for at, row in enumerate(rows)]
    bot = trained(pairs, folder / f"{language}-{bool(encoder)}", language, encoder)
    for wordings, answer in intents:
        for wording in wordings[-ASKED_WORDINGS:]:
            query = bot.query(Request(wording))
            candidates = pooled(query)
            measure(query, candidates, ["all_wordings"])
            candidates.sort(key=lambda each: -each.signals["all_wordings"])
            yield Example(query, candidates[:LIST_SIZE], {answer})


def graded(folder: Path, corpus: Path) -> Iterator[Example]:
    """Everyday questions with model-labelled replies, which people gave to other questions."""
    with gzip.open(corpus) as lines:
        pairs = [Pair(**json.loads(line), id=number) for number, line in enumerate(lines, start=1)]
    known = [pair for pair in pairs if pair.asks][:GRADED_PAIRS]
    bot = trained(known, folder / "graded", "ja", DEFAULT_ENCODER)
    for line in (SHIPPED / "sources" / "graded-replies.jsonl").read_bytes().splitlines():
        row = json.loads(line)
        query = bot.query(Request(pairs[row["question"] - 1].question))
        good, rest = ([pairs[n - 1].answer for n in row[key]] for key in ("good", "rest"))
        yield Example(query, given(query, good + rest), set(good))


def learn_signals(examples: Sequence[Example]) -> dict[str, float]:
    listings = []
    for query, candidates, right in examples:
        measure(query, candidates, LEARNED)
        is_right = np.array([each.answer in right for each in candidates])
        if is_right.any():
            listings.append(Listing(signal_values(candidates, LEARNED), is_right))
    floors = np.array([FLOORS.get(name, 0.0) for name in LEARNED])
    ceilings = np.array([CEILINGS.get(name, np.inf) for name in LEARNED])
    weights = learn_weights(listings, floors, floors, ceilings)
    learned = zip(LEARNED, weights.round(3).tolist(), strict=True)
    return {name: weight for name, weight in learned if weight}


def with_confidence(examples: Sequence[Example], signals: dict[str, float]) -> Weights:
    """From each list's winner, and its winner once the right answers are taken away."""
    rows, is_right = [], []
    for query, candidates, right in examples:
        scores = signal_values(candidates, list(signals)) @ list(signals.values())
        ranked = [candidates[at] for at in np.argsort(-scores)]
        wrong = [each for each in ranked if each.answer not in right]
        for order in (ranked, wrong) if len(right) == 1 else (ranked,):
            rows.append(evidence(query, order[0], order[1:]))
            is_right.append(order[0].answer in right)
    least = round(float(np.percentile([row["runners_up"] for row in rows], 25)), 3)
    rows = [row | {"runners_up": max(least, row["runners_up"])} for row in rows]
    names = list(rows[0])
    model = LogisticRegression(C=30, class_weight="balanced", max_iter=1000)
    table = np.array([list(row.values()) for row in rows])
    log_odds = model.fit(table, is_right).decision_function(table)
    threshold = np.quantile(log_odds[is_right], 1 - CONFIDENT_WHEN_RIGHT)
    learned = zip(["bias", *names], [model.intercept_[0] - threshold, *model.coef_[0]], strict=True)
    confidence = {name: round(float(weight), 3) for name, weight in learned}
    return Weights(signals | CHOSEN, confidence, least)


def learn(examples: Sequence[Example]) -> Weights:
    return with_confidence(examples, learn_signals(examples))


def examples_by_make(corpus: Path, folder: Path) -> dict[str, list[Example]]:
    return {
        "pretrained": [*reworded(folder, "ja", DEFAULT_ENCODER), *graded(folder, corpus)],
        "encoder": [e for each in ("en", "zh") for e in reworded(folder, each, DEFAULT_ENCODER)],
        "letters": [e for each in ("ja", "en", "zh") for e in reworded(folder, each, "")],
    }


if __name__ == "__main__":
    makes = examples_by_make(Path(sys.argv[1]), Path(sys.argv[2]))
    weights = {make: asdict(learn(examples)) for make, examples in makes.items()}
    WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n")

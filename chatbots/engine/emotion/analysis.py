"""Section 3's analysis of the emotions in a character's pairs."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from chatbots.engine.pairs import Pair
from roleplay.text.emotions import EMOTIONS
from roleplay.text.keys import text_key


@dataclass(frozen=True)
class Analysis:
    """Counts, in the order of EMOTIONS."""

    # Of distinct questions.
    questions: list[int]
    # Of pairs: a row for the question's emotion, a column for the answer's.
    transitions: list[list[int]]
    # Over the questions that have several answers.
    mean_entropy: float | None

    @property
    def answers(self) -> list[int]:
        return [sum(column) for column in zip(*self.transitions, strict=True)]


def normalised_entropy(counts: Sequence[int]) -> float:
    """0 when all answers share an emotion, and 1 when the six are equally common."""
    shares = np.array([count / sum(counts) for count in counts if count])
    return float(shares @ np.log(1 / shares) / np.log(len(EMOTIONS)))


def analyse(pairs: Sequence[Pair], label: Callable[[str], str]) -> Analysis:
    questions, transitions = [0] * len(EMOTIONS), [[0] * len(EMOTIONS) for _ in EMOTIONS]
    groups = defaultdict(list)
    for pair in pairs:
        groups[text_key(pair.question), pair.follows].append(pair)
    entropies = []
    for group in groups.values():
        asked = EMOTIONS.index(label(group[0].question))
        answered = [pair.emotion or label(pair.answer) for pair in group]
        counts = [answered.count(emotion) for emotion in EMOTIONS]
        questions[asked] += 1
        transitions[asked] = [sum(both) for both in zip(transitions[asked], counts, strict=True)]
        if len(group) > 1:
            entropies.append(normalised_entropy(counts))
    return Analysis(questions, transitions, fmean(entropies) if entropies else None)

"""The emotions in a character's pairs, as its newest ranker counted them."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef

from chatbots.engine.emotion.analysis import Analysis
from chatbots.queries.versions import versions_of
from roleplay.models import Answer, Character
from roleplay.models.posts import EMOTION_NAMES
from roleplay.queries.posts import visible_answers
from roleplay.text.emotions import EMOTIONS


class EmotionRow(NamedTuple):
    emotion: str
    name: str
    # Shares of all questions and of all answers (Table 1).
    questions: float
    answers: float
    # P(the answer's emotion | a question of this emotion), in the order of EMOTIONS (Figure 2).
    transitions: list[float]


class EmotionSummary(NamedTuple):
    rows: list[EmotionRow]
    mean_entropy: float | None


def shares(counts: list[int]) -> list[float]:
    return [count / (sum(counts) or 1) for count in counts]


def emotion_summary(character: Character) -> EmotionSummary | None:
    """None until a ranker has been trained."""
    stored = versions_of(character).values_list("emotions", flat=True).first()
    if not stored:
        return None
    counted = Analysis(**stored)
    asked, answered = shares(counted.questions), shares(counted.answers)
    rows = [
        EmotionRow(
            e, str(EMOTION_NAMES[e]), asked[at], answered[at], shares(counted.transitions[at])
        )
        for at, e in enumerate(EMOTIONS)
    ]
    return EmotionSummary(rows, counted.mean_entropy)


def emotion_counts(character: Character, questions: list[int]) -> dict[int, list[int]]:
    """For each of these questions, how many of its visible answers have each emotion."""
    counts = {question: [0] * len(EMOTIONS) for question in questions}
    is_visible = Exists(visible_answers(character).filter(pk=OuterRef("pk")))
    answers = Answer.objects.filter(is_visible, question__in=questions)
    for question, given, predicted in answers.values_list(
        "question", "revision__emotion", "revision__predicted_emotion"
    ):
        if emotion := given or predicted:
            counts[question][EMOTIONS.index(emotion)] += 1
    return counts

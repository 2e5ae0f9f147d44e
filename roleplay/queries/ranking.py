from collections import Counter
from typing import NamedTuple

from django.db.models import Count, QuerySet

from roleplay.models import Answer, Character, Question
from roleplay.queries.posts import visible_answers, visible_questions


class Standing(NamedTuple):
    rank: int
    username: str
    posts: int
    questions: int
    answers: int


def count_by_author(posts: QuerySet[Question] | QuerySet[Answer]) -> Counter[str]:
    by_author = posts.filter(author__isnull=False).values_list("author__username")
    return Counter(dict(by_author.annotate(Count("pk"))))


def ranking(character: Character) -> list[Standing]:
    """Fans by their number of posts. Equal numbers share a rank."""
    questions = count_by_author(visible_questions(character))
    answers = count_by_author(visible_answers(character))
    totals = sorted((questions + answers).items(), key=lambda fan: (-fan[1], fan[0]))
    rank_of: dict[int, int] = {}
    return [
        Standing(rank_of.setdefault(posts, place), name, posts, questions[name], answers[name])
        for place, (name, posts) in enumerate(totals, 1)
    ]

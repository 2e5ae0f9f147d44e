"""Each feed is ordered as one of the indexes is, so a page costs the same at any size."""

from django.db.models import QuerySet

from roleplay.models import Answer, Character, Question
from roleplay.queries.characters import Visitor
from roleplay.queries.posts import shown_answers, shown_questions


def new_answers(character: Character, visitor: Visitor) -> QuerySet[Answer]:
    return shown_answers(character, visitor).order_by("-published_change", "-pk")


def most_liked_answers(character: Character, visitor: Visitor) -> QuerySet[Answer]:
    return (
        shown_answers(character, visitor)
        .filter(revision__character=character, revision__likes__gt=0)
        .order_by("-revision__likes", "-revision__answer_id")
    )


def unanswered_questions(character: Character) -> QuerySet[Question]:
    return shown_questions(character).filter(answer_count=0).order_by("-pk")

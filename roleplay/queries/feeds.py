"""Each feed is ordered as one of the indexes is, so a page costs the same at any size."""

from django.db.models import QuerySet

from roleplay.models import Answer, Character, Question
from roleplay.queries.characters import Visitor
from roleplay.queries.posts import shown_answers, shown_questions, visible_answers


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


def followed_answer(question: Question) -> Answer | None:
    if question.parent_id is None:
        return None
    return visible_answers(question.character).filter(pk=question.parent_id).first()

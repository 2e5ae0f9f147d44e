"""A character's visible posts and likes, read whole for counting."""

from datetime import datetime
from typing import NamedTuple

from roleplay.models import Character, Like, Origin
from roleplay.queries.posts import visible_answers, visible_questions

# An account's id, or a name in an imported file. Empty when nobody is named.
Fan = int | str


class Entry(NamedTuple):
    question_id: int
    text: str
    author: Fan
    created_at: datetime
    imported_likes: int = 0


class Collection(NamedTuple):
    questions: list[Entry]
    answers: list[Entry]
    likes: list[tuple[Fan, datetime]]
    # The first post. Ready-made questions may have been there long before any fan.
    began_at: datetime | None


def read_collection(character: Character) -> Collection:
    shared = ("author", "imported_author", "created_at")
    questions, times = [], []
    for pk, text, user, name, at, origin in visible_questions(character).values_list(
        "pk", "text", *shared, "origin"
    ):
        questions.append(Entry(pk, text, user or name, at))
        if origin != Origin.READY:
            times.append(at)
    visible = visible_answers(character)
    answers = [
        Entry(question, text, user or name, at, likes)
        for question, text, user, name, at, likes in visible.values_list(
            "question", "revision__text", *shared, "revision__imported_likes"
        )
    ]
    likes = Like.objects.filter(revision__in=visible.values("revision"))
    began_at = min([*times, *(answer.created_at for answer in answers)], default=None)
    return Collection(questions, answers, list(likes.values_list("user", "created_at")), began_at)

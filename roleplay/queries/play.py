"""What the two game modes deal. Each reads an index from its start, and stops at the first fit."""

from collections.abc import Collection

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from roleplay.models import Answer, Character, Like, Question, Revision, Sighting, Status, User
from roleplay.queries.characters import Visitor
from roleplay.queries.posts import shown_answers, shown_questions, visible_answers


def playable_questions(character: Character, visitor: Visitor) -> QuerySet[Question]:
    """Neither those the fan has answered, nor follow-ups to an answer that is gone."""
    questions = shown_questions(character).filter(
        Q(is_follow_up=False) | Q(parent__status=Status.VISIBLE)
    )
    if not isinstance(visitor, User):
        return questions
    # The sum keeps SQLite off the index of authors, by which it would read all a busy fan wrote.
    answers = Answer.objects.filter(question=OuterRef("pk")).alias(writer=F("author") + 0)
    return questions.filter(~Exists(answers.filter(writer=visitor.pk)))


def next_question(character: Character, visitor: Visitor, skipped: Collection[int]) -> int | None:
    questions = playable_questions(character, visitor).exclude(pk__in=skipped)
    return (
        questions.order_by("-priority", "answer_count", "pk").values_list("pk", flat=True).first()
    )


def next_to_judge(character: Character, visitor: Visitor) -> Answer | None:
    """The answer that the fewest have seen. Every like counts as a sighting too."""
    answers = visible_answers(character).filter(revision=OuterRef("pk"), question__is_erased=False)
    revisions = Revision.objects.filter(character=character)
    if isinstance(visitor, User):
        answers = answers.exclude(author=visitor)
        own = {"revision": OuterRef("pk"), "user": visitor}
        revisions = revisions.filter(
            ~Exists(Sighting.objects.filter(**own)), ~Exists(Like.objects.filter(**own))
        )
    least_seen = revisions.filter(Exists(answers)).order_by(F("times_dealt") + F("likes"), "-pk")
    found = least_seen.values_list("answer", flat=True).first()
    return shown_answers(character, visitor).filter(pk=found).first() if found else None

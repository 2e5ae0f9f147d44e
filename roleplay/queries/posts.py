from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from roleplay.models import Answer, Character, Like, Question, Status
from roleplay.queries.characters import Visitor


def readable_questions(character: Character) -> QuerySet[Question]:
    """Those that have a page, which a deleted question keeps for other people's answers."""
    return character.questions.filter(status=Status.VISIBLE, is_published=True)


def visible_questions(character: Character) -> QuerySet[Question]:
    return readable_questions(character).filter(is_erased=False)


def visible_answers(character: Character) -> QuerySet[Answer]:
    """Everything that pages show and exports hold."""
    answers = character.answers.filter(status=Status.VISIBLE, question__status=Status.VISIBLE)
    # SQLite takes IS NOT NULL for a narrow range, and would read every answer by that index.
    return answers.exclude(published_change=None).select_related("question", "revision")


def sayable_answers(character: Character, fan_id: int | None = None) -> QuerySet[Answer]:
    """What bots train on and say to everyone, and with a fan also what they say to that fan."""
    own = Q(author=fan_id) if fan_id else Q()
    return visible_answers(character).filter(Q(is_approved=True) | own, question__is_erased=False)


def shown_questions(character: Character) -> QuerySet[Question]:
    return visible_questions(character).select_related("author")


def shown_answers(character: Character, visitor: Visitor) -> QuerySet[Answer]:
    """Visible answers with their authors, and `liked` for this visitor."""
    own_like = Like.objects.filter(revision=OuterRef("revision"), user=visitor.pk)
    return visible_answers(character).select_related("author").annotate(liked=Exists(own_like))


def answers_to(question: Question, visitor: Visitor) -> QuerySet[Answer]:
    """The official answer, then the most liked."""
    is_official = Exists(Question.objects.filter(official_answer=OuterRef("pk")))
    return (
        shown_answers(question.character, visitor)
        .filter(question=question)
        .alias(pinned=is_official)
        .order_by("-pinned", "-revision__likes", "pk")
    )


def follow_ups_to(answer: Answer) -> QuerySet[Question]:
    return shown_questions(answer.character).filter(parent=answer).order_by("pk")


def as_querysets(posts: Sequence[Question | Answer]) -> tuple[QuerySet[Question], QuerySet[Answer]]:
    return (
        Question.objects.filter(pk__in=[post.pk for post in posts if isinstance(post, Question)]),
        Answer.objects.filter(pk__in=[post.pk for post in posts if isinstance(post, Answer)]),
    )


def refuse_unless_author(post: Question | Answer, visitor: Visitor) -> None:
    if post.author_id is None or post.author_id != visitor.pk:
        raise PermissionDenied(_("Only its author can change or delete a post."))


def refuse_if_changed(answer: Answer, revision: int | str | None) -> None:
    """Keeps a like or a pin off words that came after the `revision` which its giver read."""
    current = visible_answers(answer.character).filter(pk=answer.pk, revision=answer.revision_id)
    if str(revision or answer.revision_id) != str(answer.revision_id) or not current.exists():
        raise PermissionDenied(_("This answer has just changed. Reload the page."))

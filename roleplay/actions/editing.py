"""Fans editing their own posts."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from roleplay.actions import activity
from roleplay.actions.changes import record_change
from roleplay.actions.posts import admit, goes_at_once
from roleplay.models import Answer, Question, Status, User
from roleplay.queries.posts import refuse_unless_author, visible_answers, visible_questions
from roleplay.text.keys import text_hash


def revise(answer: Answer, author: User, text: str, emotion: str) -> None:
    """Likes, approval and the pin were given to other words, so none is carried over."""
    character = answer.character
    answer.revision = answer.revisions.create(character=character, text=text, emotion=emotion)
    answer.is_approved = goes_at_once(answer.question, author)
    answer.is_approved_by_likes = False
    answer.published_change = record_change(character)
    answer.save(
        update_fields=["revision", "is_approved", "is_approved_by_likes", "published_change"]
    )
    Question.objects.filter(official_answer=answer).update(official_answer=None)
    activity.post_edited(answer)


@transaction.atomic
def edit_answer(
    answer: Answer, author: User, text: str, emotion: str = "", terms: int | str | None = None
) -> None:
    refuse_unless_author(answer, author)
    version = admit(answer.character, author, text, terms, emotion)
    current = visible_answers(answer.character).filter(pk=answer.pk)
    if not current.exists():
        raise PermissionDenied(_("This post has been removed."))
    if current.exclude(revision__text=text, revision__emotion=emotion).update(
        edited_at=timezone.now(), terms_version=version
    ):
        revise(answer, author, text, emotion)


@transaction.atomic
def edit_question(
    question: Question, author: User, text: str, terms: int | str | None = None
) -> None:
    """Only while it is its author's alone: new words would twist what others have said."""
    refuse_unless_author(question, author)
    version = admit(question.character, author, text, terms)
    questions = visible_questions(question.character)
    if not questions.filter(pk=question.pk, author=author).exists():
        raise PermissionDenied(_("This post has been removed."))
    if text == question.text:
        return
    answers = question.answers.exclude(status=Status.DELETED)
    if answers.exclude(author=author).exists() or question.askers.exclude(user=author).exists():
        raise ValidationError(
            _("Others have answered or asked this, so it cannot be reworded. Ask a new question.")
        )
    key = text_hash(text)
    same = questions.filter(key=key, parent=question.parent_id, is_follow_up=question.is_follow_up)
    if same.exclude(pk=question.pk).exists():
        raise ValidationError(_("Someone has asked this already."))
    question.text, question.key, question.predicted_emotion = text, key, ""
    question.edited_at, question.terms_version = timezone.now(), version
    question.save(update_fields=["text", "key", "predicted_emotion", "edited_at", "terms_version"])
    activity.post_edited(question)
    for answer in answers.select_related("revision"):
        assert answer.revision
        revise(answer, author, answer.revision.text, answer.revision.emotion)

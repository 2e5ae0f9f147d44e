"""Asking, answering and pinning. Callers fetch the character with `get_character` first."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character, record_change
from roleplay.models import Answer, Character, Question, User
from roleplay.queries.posts import visible_answers, visible_questions
from roleplay.text.emotions import EMOTIONS
from roleplay.text.keys import text_hash
from roleplay.validation import validate_text


@transaction.atomic
def ask_question(
    character: Character, author: User, text: str, parent: Answer | None = None
) -> tuple[Question, bool]:
    """The question, and whether it is new: asking again leads to the existing one."""
    validate_text(text)
    lock_character(character)
    identity = {"key": text_hash(text), "parent": parent, "is_follow_up": parent is not None}
    if asked := list(visible_questions(character).filter(**identity)):
        # An import may have brought several spellings.
        return min(asked, key=lambda question: (question.text != text, question.pk)), False
    character.contributors.get_or_create(user=author)
    return character.questions.create(author=author, text=text, **identity), True


@transaction.atomic
def post_answer(
    question: Question, author: User, text: str, emotion: str = ""
) -> tuple[Answer, bool]:
    """The answer, and whether it is new: a form sent twice posts once."""
    validate_text(text)
    if emotion and emotion not in EMOTIONS:
        raise ValidationError(_("Choose one of the six emotions."))
    character = question.character
    lock_character(character)
    own = visible_answers(character).filter(question=question, author=author)
    if repeated := own.filter(revision__text=text).first():
        return repeated, False
    character.contributors.get_or_create(user=author)
    answer = character.answers.create(
        question=question, author=author, published_change=record_change(character)
    )
    answer.revision = answer.revisions.create(character=character, text=text, emotion=emotion)
    answer.save(update_fields=["revision"])
    Question.objects.filter(pk=question.pk).update(answer_count=F("answer_count") + 1)
    return answer, True


@transaction.atomic
def set_official(answer: Answer, official: bool) -> None:
    """Pinning replaces the question's earlier official answer."""
    lock_character(answer.character)
    question = Question.objects.filter(pk=answer.question_id)
    if official:
        changed = question.exclude(official_answer=answer).update(official_answer=answer)
    else:
        changed = question.filter(official_answer=answer).update(official_answer=None)
    if changed:
        record_change(answer.character)

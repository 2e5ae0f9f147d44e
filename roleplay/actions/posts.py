"""Asking, answering and pinning. Callers fetch the character with `get_character` first."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from roleplay.actions import activity
from roleplay.actions.changes import lock_character, record_change
from roleplay.actions.log import log
from roleplay.actions.terms import accept_terms
from roleplay.actions.trust import approve
from roleplay.models import Answer, Character, Deed, Question, User
from roleplay.queries.blocked_words import blocked_in
from roleplay.queries.fans import is_trusted, refuse_banned
from roleplay.queries.posts import refuse_if_changed, visible_answers, visible_questions
from roleplay.text.emotions import EMOTIONS
from roleplay.text.keys import text_hash
from roleplay.validation import validate_text

# Longer than anyone takes to write an answer.
TIME_TO_ANSWER = timedelta(hours=1)


def admit(
    character: Character, author: User, text: str, terms: int | str | None, emotion: str = ""
) -> int:
    """The checks of every post and edit. Takes the lock, and gives the accepted terms' version."""
    validate_text(text)
    if emotion and emotion not in EMOTIONS:
        raise ValidationError(_("Choose one of the six emotions."))
    if blocked_in(character)(text):
        raise ValidationError(_("This contains a word that is not allowed here."), code="blocked")
    lock_character(character)
    refuse_banned(character, author)
    character.contributors.get_or_create(user=author)
    return accept_terms(character, author, terms)


def goes_at_once(question: Question, author: User) -> bool:
    """Whether the author's answer to it needs no approval."""
    # A newcomer could swap "Do you like cats?" for anything while someone types "I love them".
    just_reworded = question.edited_at and timezone.now() - question.edited_at < TIME_TO_ANSWER
    if just_reworded and question.author and not is_trusted(question.character, question.author):
        return False
    return is_trusted(question.character, author)


@transaction.atomic
def ask_question(
    character: Character,
    author: User,
    text: str,
    parent: Answer | None = None,
    terms: int | str | None = None,
) -> tuple[Question, bool]:
    """The question, and whether it is new: asking again leads to the existing one."""
    version = admit(character, author, text, terms)
    identity = {"key": text_hash(text), "parent": parent, "is_follow_up": parent is not None}
    if asked := list(visible_questions(character).filter(**identity)):
        # An import may have brought several spellings.
        question = min(asked, key=lambda question: (question.text != text, question.pk))
    else:
        question = character.questions.create(
            author=author, text=text, terms_version=version, **identity
        )
    activity.question_asked(question, author, not asked)
    return question, not asked


@transaction.atomic
def post_answer(
    question: Question, author: User, text: str, emotion: str = "", terms: int | str | None = None
) -> tuple[Answer, bool]:
    """The answer, and whether it is new: a form sent twice posts once."""
    character = question.character
    version = admit(character, author, text, terms, emotion)
    current = visible_questions(character).filter(pk=question.pk).first()
    if current is None:
        raise ValidationError(_("This question has been removed."))
    own = visible_answers(character).filter(question=question, author=author)
    if repeated := own.filter(revision__text=text).first():
        return repeated, False
    answer = character.answers.create(
        question=question,
        author=author,
        terms_version=version,
        is_approved=goes_at_once(current, author),
        published_change=record_change(character),
    )
    answer.revision = answer.revisions.create(character=character, text=text, emotion=emotion)
    answer.save(update_fields=["revision"])
    Question.objects.filter(pk=question.pk).update(answer_count=F("answer_count") + 1)
    activity.answer_posted(answer)
    return answer, True


@transaction.atomic
def set_official(
    answer: Answer, official: bool, by: User | None = None, revision: int | str | None = None
) -> None:
    """Pinning approves the answer, and replaces the question's earlier official one."""
    lock_character(answer.character)
    question = Question.objects.filter(pk=answer.question_id)
    if official:
        refuse_if_changed(answer, revision)
        approve(answer, by)
        changed = question.exclude(official_answer=answer).update(official_answer=answer)
    else:
        changed = question.filter(official_answer=answer).update(official_answer=None)
    if changed:
        record_change(answer.character)
        log(answer.character, by, Deed.PIN if official else Deed.UNPIN, post=answer)

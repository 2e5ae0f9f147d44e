"""Fans deleting their own posts. The words go, and the rows stay for what refers to them."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from roleplay.actions.changes import lock_character, record_change
from roleplay.actions.hiding import settle
from roleplay.actions.standings import recount
from roleplay.models import (
    Answer,
    Character,
    Like,
    Origin,
    Question,
    Report,
    Revision,
    SearchEntry,
    Status,
    User,
)
from roleplay.queries.posts import as_querysets, refuse_unless_author

# By the character's language. It stands over the answers that a deleted question leaves behind.
STAND_IN = {"ja": "（削除された質問）", "en": "(deleted question)", "zh": "（已删除的问题）"}

# Sent inside the transaction with `character` and the querysets `questions` and `revisions`, just
# before their words go, so that whoever keeps a copy erases it too.
erasing = Signal()


def erase_answers(character: Character, answers: QuerySet[Answer]) -> None:
    revisions = Revision.objects.filter(answer__in=answers)
    erasing.send(None, character=character, questions=Question.objects.none(), revisions=revisions)
    Like.objects.filter(revision__in=revisions).delete()
    SearchEntry.objects.filter(revision__in=revisions).delete()
    revisions.update(text="", emotion="", predicted_emotion="", fan_likes=0, established_likes=0)
    answers.update(status=Status.DELETED, hidden_at=None)


def erase_question(question: Question) -> None:
    character = question.character
    question.askers.filter(user=question.author_id).delete()
    question.author = None
    if question.askers.exists() or question.answers.exclude(origin=Origin.FAN).exists():
        # Another fan or an imported file asked the same, so the words are theirs as well.
        question.times_asked = max(question.times_asked - 1, 1)
        question.save(update_fields=["author", "times_asked"])
        return
    itself = Question.objects.filter(pk=question.pk)
    erasing.send(None, character=character, questions=itself, revisions=Revision.objects.none())
    SearchEntry.objects.filter(question=question).delete()
    # A hash would confirm a guess at the words.
    itself.update(
        author=None,
        is_erased=True,
        key=-question.pk,
        predicted_emotion="",
        edited_at=timezone.now(),
    )
    if question.answers.exclude(status=Status.DELETED).exists():
        itself.update(text=STAND_IN[character.language])
    else:
        itself.update(text="", status=Status.DELETED, hidden_at=None)


def erase_posts(
    character: Character, author: User, questions: QuerySet[Question], answers: QuerySet[Answer]
) -> None:
    """Of these posts, the author's. The caller holds the character's lock."""
    questions, answers = questions.filter(author=author), answers.filter(author=author)
    record_change(character)
    # Their notes may quote the post.
    Report.objects.filter(Q(question__in=questions) | Q(answer__in=answers)).delete()
    erase_answers(character, answers)
    settle(character, Question.objects.none(), answers)
    answers.update(author=None)
    for question in questions:
        erase_question(question)
    recount(character, [author.pk, None])


@transaction.atomic
def delete_post(post: Question | Answer, author: User) -> None:
    refuse_unless_author(post, author)
    lock_character(post.character)
    erase_posts(post.character, author, *as_querysets([post]))

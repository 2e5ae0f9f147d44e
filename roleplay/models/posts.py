from typing import ClassVar

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from roleplay.models.characters import Character
from roleplay.models.imports import Import
from roleplay.text.emotions import EMOTIONS

EMOTION_NAMES = {
    "neutrality": _("Neutral"),
    "happiness": _("Happy"),
    "sadness": _("Sad"),
    "disgust": _("Disgusted"),
    "surprise": _("Surprised"),
    "anger": _("Angry"),
}
EMOTION_CHOICES = [(emotion, EMOTION_NAMES[emotion]) for emotion in EMOTIONS]


class Origin(models.TextChoices):
    FAN = "fan"
    IMPORT = "import"
    DEMO = "demo"
    # Ready-made and pasted questions, which have no author.
    READY = "ready"


class Status(models.TextChoices):
    VISIBLE = "visible"
    # Hidden by a moderator, who can restore it.
    REMOVED = "removed"
    # By its author. The words are gone, and the row stays for what refers to it.
    DELETED = "deleted"


class Post(models.Model):
    kind: ClassVar[str]

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="%(class)ss", db_index=False
    )
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="%(class)ss"
    )
    imported_author = models.CharField(max_length=150, blank=True)
    origin = models.CharField(max_length=8, choices=Origin, default=Origin.FAN)
    imported_by = models.ForeignKey(Import, models.CASCADE, null=True, related_name="%(class)ss")
    status = models.CharField(max_length=8, choices=Status, default=Status.VISIBLE)
    # The contribution terms that its author accepted. Null for what no fan posted here.
    terms_version = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    edited_at = models.DateTimeField(null=True)
    hidden_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @property
    def author_name(self) -> str:
        return self.author.username if self.author else self.imported_author


class Question(Post):
    kind = "question"

    text = models.TextField()
    # `text_hash` of the text.
    key = models.BigIntegerField()
    parent = models.ForeignKey("Answer", models.SET_NULL, null=True, related_name="follow_ups")
    # Outlives the parent: "Why?" makes no sense as a question on its own.
    is_follow_up = models.BooleanField(default=False)
    # False while its import is hidden.
    is_published = models.BooleanField(default=True)
    # Deleted by its author. It stays, with a stand-in text, while it holds other people's answers.
    is_erased = models.BooleanField(default=False)
    # Visible answers. Stored so that the unanswered feed can read an index.
    answer_count = models.PositiveIntegerField(default=0)
    official_answer = models.OneToOneField("Answer", models.SET_NULL, null=True, related_name="+")
    predicted_emotion = models.CharField(max_length=10, choices=EMOTION_CHOICES, blank=True)
    # Asking again leads to this question and counts here.
    times_asked = models.PositiveIntegerField(default=1)
    # From 0 to 1: how badly the bot wants more answers to it.
    bot_weakness = models.FloatField(default=1)
    # Play mode deals the highest first.
    priority = models.GeneratedField(
        expression=(F("bot_weakness") + 0.1) * (F("times_asked") + 1),
        output_field=models.FloatField(),
        db_persist=True,
    )

    class Meta:
        indexes = (
            models.Index(fields=["character", "id"], name="question_by_age"),
            models.Index(fields=["character", "key"], name="question_by_key"),
            models.Index(fields=["character", "answer_count", "id"], name="question_by_answers"),
            models.Index(
                fields=["character", "-priority", "answer_count", "id"], name="question_by_priority"
            ),
            models.Index(fields=["author", "character", "id"], name="question_by_author"),
            models.Index(
                fields=["character", "hidden_at"],
                condition=Q(hidden_at__isnull=False),
                name="question_hidden",
            ),
        )
        # Imports keep each spelling of a question, so only fans' questions are unique.
        constraints = (
            models.UniqueConstraint(
                fields=["character", "key"],
                condition=Q(origin="fan", status="visible", is_follow_up=False),
                name="question_asked_once",
            ),
            models.UniqueConstraint(
                fields=["parent", "key"],
                condition=Q(origin="fan", status="visible"),
                name="follow_up_asked_once",
            ),
        )

    def get_absolute_url(self) -> str:
        return reverse("question", args=[self.character.slug, self.pk])


class Answer(Post):
    kind = "answer"

    question = models.ForeignKey(Question, models.RESTRICT, related_name="answers", db_index=False)
    # The current one. Null only inside the transaction that creates the answer.
    revision = models.OneToOneField(
        "Revision", models.RESTRICT, null=True, related_name="current_of"
    )
    # `Character.changes` when the current revision became visible; null while its import is hidden.
    published_change = models.PositiveBigIntegerField(null=True)
    # False while the bot says it to its author alone.
    is_approved = models.BooleanField(default=True)
    # Such an approval falls when a ban withdraws the likes.
    is_approved_by_likes = models.BooleanField(default=False)
    times_said = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = (
            models.Index(fields=["character", "published_change", "id"], name="answer_by_change"),
            # Without the character, SQLite prefers the index above and reads every answer.
            models.Index(fields=["question", "character"], name="answer_by_question"),
            models.Index(fields=["author", "character", "id"], name="answer_by_author"),
            # SQLite has no statistics, and would otherwise read every answer to find a list.
            models.Index(fields=["character", "id"], name="answer_by_age"),
            models.Index(fields=["character", "revision"], name="answer_by_revision"),
            models.Index(
                fields=["character", "published_change", "id"],
                condition=Q(is_approved=False),
                name="answer_waiting",
            ),
            models.Index(
                fields=["character", "hidden_at"],
                condition=Q(hidden_at__isnull=False),
                name="answer_hidden",
            ),
        )

    def get_absolute_url(self) -> str:
        return reverse("answer", args=[self.character.slug, self.pk])

    @property
    def is_official(self) -> bool:
        return self.question.official_answer_id == self.pk


class Revision(models.Model):
    """An answer's words, which never change. Likes and bots refer to these."""

    answer = models.ForeignKey(Answer, models.CASCADE, related_name="revisions")
    # Repeats the answer's, so that the most liked feed can read an index.
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    text = models.TextField()
    emotion = models.CharField(max_length=10, choices=EMOTION_CHOICES, blank=True)
    predicted_emotion = models.CharField(max_length=10, choices=EMOTION_CHOICES, blank=True)
    fan_likes = models.PositiveIntegerField(default=0)
    # Those of `fan_likes` that came from established fans and staff.
    established_likes = models.PositiveIntegerField(default=0)
    imported_likes = models.PositiveIntegerField(default=0)
    # What pages and exports show.
    likes = models.GeneratedField(
        expression=F("fan_likes") + F("imported_likes"),
        output_field=models.PositiveIntegerField(),
        db_persist=True,
    )
    # What bots weigh: fresh accounts cannot move it.
    trusted_likes = models.GeneratedField(
        expression=F("established_likes") + F("imported_likes"),
        output_field=models.PositiveIntegerField(),
        db_persist=True,
    )
    # In matching mode.
    times_dealt = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (
            models.Index(fields=["character", "likes", "answer"], name="revision_by_likes"),
            models.Index(
                F("character"),
                F("times_dealt") + F("likes"),
                F("id").desc(),
                name="revision_by_exposure",
            ),
        )

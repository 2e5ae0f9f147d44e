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


class Status(models.TextChoices):
    VISIBLE = "visible"
    REMOVED = "removed"


class Post(models.Model):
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
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def author_name(self) -> str:
        return self.author.username if self.author else self.imported_author


class Question(Post):
    text = models.TextField()
    # `text_hash` of the text.
    key = models.BigIntegerField()
    parent = models.ForeignKey("Answer", models.SET_NULL, null=True, related_name="follow_ups")
    # Outlives the parent: "Why?" makes no sense as a question on its own.
    is_follow_up = models.BooleanField(default=False)
    # False while its import is hidden.
    is_published = models.BooleanField(default=True)
    # Visible answers. Stored so that the unanswered feed can read an index.
    answer_count = models.PositiveIntegerField(default=0)
    official_answer = models.OneToOneField("Answer", models.SET_NULL, null=True, related_name="+")
    predicted_emotion = models.CharField(max_length=10, choices=EMOTION_CHOICES, blank=True)
    # Asking again leads to this question and counts here.
    times_asked = models.PositiveIntegerField(default=1)
    # From 0 to 1: how badly the bot wants more answers to it.
    bot_weakness = models.FloatField(default=1)

    class Meta:
        indexes = (
            models.Index(fields=["character", "id"], name="question_by_age"),
            models.Index(fields=["character", "key"], name="question_by_key"),
            models.Index(fields=["character", "answer_count", "id"], name="question_by_answers"),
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
    question = models.ForeignKey(Question, models.RESTRICT, related_name="answers", db_index=False)
    # The current one. Null only inside the transaction that creates the answer.
    revision = models.OneToOneField(
        "Revision", models.RESTRICT, null=True, related_name="current_of"
    )
    # `Character.changes` when the current revision became visible; null while its import is hidden.
    published_change = models.PositiveBigIntegerField(null=True)
    # False while the bot says it to its author alone.
    is_approved = models.BooleanField(default=True)
    times_said = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = (
            models.Index(fields=["character", "published_change", "id"], name="answer_by_change"),
            # Without the character, SQLite prefers the index above and reads every answer.
            models.Index(fields=["question", "character"], name="answer_by_question"),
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
    imported_likes = models.PositiveIntegerField(default=0)
    likes = models.GeneratedField(
        expression=F("fan_likes") + F("imported_likes"),
        output_field=models.PositiveIntegerField(),
        db_persist=True,
    )
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (models.Index(fields=["character", "likes", "answer"], name="revision_by_likes"),)

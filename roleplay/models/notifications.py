from django.conf import settings
from django.db import models
from django.utils import timezone

from roleplay.models.posts import Answer, Question


class Asker(models.Model):
    """A fan who asked a question, first or again, and is told of its answers."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="askers", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["question", "user"], name="one_asker"),)


class News(models.TextChoices):
    ANSWERED = "answered"
    LIKED = "liked"
    FOLLOWED_UP = "followed_up"


class Notification(models.Model):
    """More news of the same kind renews the row, so a busy question cannot flood anyone."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications", db_index=False
    )
    kind = models.CharField(max_length=12, choices=News)
    question = models.ForeignKey(Question, models.CASCADE, related_name="+")
    # The user's own answer that was liked or followed up.
    answer = models.ForeignKey(Answer, models.CASCADE, null=True, related_name="+")
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "kind", "question"], name="one_notification"),
        )
        indexes = (
            models.Index(fields=["user", "created_at"], name="notification_by_age"),
            models.Index(
                fields=["user"], condition=models.Q(is_read=False), name="notification_unread"
            ),
        )

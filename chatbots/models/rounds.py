import uuid

from django.db import models
from django.utils import timezone

from roleplay.models import Character, Question, Revision


class Round(models.Model):
    """One round of "Fan or bot?". Its result outlives the posts that it showed."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    character = models.ForeignKey(Character, models.CASCADE, related_name="rounds", db_index=False)
    # Random, and kept in the player's session: no account is tied to a round.
    player = models.UUIDField()
    question = models.ForeignKey(Question, models.SET_NULL, null=True, related_name="+")
    by_fan = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    by_bot = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    # Where the fan's reply stands: 0 is first. It never leaves the server before the guess.
    fan_side = models.PositiveSmallIntegerField()
    # The number of the ranker's version, or 0 for a bot that has not been trained.
    version = models.PositiveIntegerField()
    # Whether the bot's models were trained without this question.
    is_unseen = models.BooleanField()
    # Null until the guess.
    is_right = models.BooleanField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = (
            models.Index(
                fields=["character", "version", "is_unseen", "is_right"], name="round_results"
            ),
            models.Index(
                fields=["created_at"], condition=models.Q(is_right=None), name="round_open"
            ),
        )
        constraints = (
            models.UniqueConstraint(fields=["player", "question"], name="question_played_once"),
        )

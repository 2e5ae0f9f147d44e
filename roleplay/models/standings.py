from datetime import date

from django.conf import settings
from django.db import models
from django.db.models import F

from roleplay.models.characters import Character


class Standing(models.Model):
    """What a fan did in a week or in all time, stored so that rankings never count posts."""

    ALL_TIME = date(1970, 1, 1)

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="standings", db_index=False
    )
    # Null gathers the posts that belong to no account, which count towards milestones.
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.CASCADE,
        null=True,
        related_name="standings",
        db_index=False,
    )
    # A Monday, or ALL_TIME.
    period = models.DateField()
    questions = models.PositiveIntegerField()
    answers = models.PositiveIntegerField()
    posts = models.GeneratedField(
        expression=F("questions") + F("answers"),
        output_field=models.PositiveIntegerField(),
        db_persist=True,
    )
    likes = models.PositiveIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "character", "period"], name="one_standing"),
        )
        indexes = (
            models.Index(fields=["character", "period", "-posts", "user"], name="rank_by_posts"),
            models.Index(fields=["character", "period", "-likes", "user"], name="rank_by_likes"),
            models.Index(fields=["character", "period", "answers"], name="standing_answers"),
        )

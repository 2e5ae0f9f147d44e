from django.db import models

from roleplay.models import Character


class WeaknessPass(models.Model):
    """How far a walk through a character's questions, oldest first, has come."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # The number of the ranker's version that was live when it began.
    version = models.PositiveIntegerField(default=0)
    last_question = models.PositiveBigIntegerField(default=0)
    is_done = models.BooleanField(default=True)
    moved_at = models.DateTimeField(auto_now=True)

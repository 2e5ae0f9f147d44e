from django.db import models

from roleplay.models import Character


class Weighing(models.Model):
    """The version of the ranker that a character's `Question.bot_weakness` describes."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()

from django.db import models

from roleplay.models.characters import Character


class Rules(models.Model):
    """How a character's community is run. A character with no row has the defaults."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="rules")
    newcomers_wait = models.BooleanField(default=True)
    likes_to_approve = models.PositiveSmallIntegerField(default=2)
    answers_to_establish = models.PositiveSmallIntegerField(default=3)
    # One a line.
    blocked_words = models.TextField(blank=True)
    # Pausing an invite-only character must not show it to the world.
    is_paused_in_private = models.BooleanField(default=False)

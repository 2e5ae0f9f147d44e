from django.db import models
from django.utils import timezone

from roleplay.models.characters import Character


class Import(models.Model):
    """One run of the importer. Its posts are hidden until it has finished."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="imports")
    started_at = models.DateTimeField(default=timezone.now)
    published_change = models.PositiveBigIntegerField(null=True)

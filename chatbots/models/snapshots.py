from django.db import models

from roleplay.models import Character


class Snapshot(models.Model):
    """The figures of a whole collection, which are too slow to count for each visit."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    # Empty until the first count has ended.
    figures = models.JSONField(default=dict)
    # `Character.changes`, and the time, just before the count began.
    change = models.PositiveBigIntegerField(default=0)
    taken_at = models.DateTimeField()
    seconds = models.FloatField(default=0)

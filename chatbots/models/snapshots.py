from django.db import models

from roleplay.models import Character


class Snapshot(models.Model):
    """The figures of a collection that is too large to count for each visit."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    figures = models.JSONField()
    # `collection_mark`, and the time, just before the count began.
    mark = models.CharField(max_length=100)
    taken_at = models.DateTimeField()
    # It is not taken again sooner, so that a busy character's counting stays a small load.
    rests_until = models.DateTimeField()

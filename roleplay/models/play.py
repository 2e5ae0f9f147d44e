from django.conf import settings
from django.db import models

from roleplay.models.posts import Revision


class Sighting(models.Model):
    """A fan has judged these words in matching mode, and is not dealt them again."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["revision", "user"], name="one_sighting"),)

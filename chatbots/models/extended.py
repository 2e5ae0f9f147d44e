from django.db import models

from roleplay.models import Revision


class ExtendedPair(models.Model):
    """A post from another corpus whose reply was nearly this answer. Only bots read these."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+", db_index=False)
    post = models.TextField()
    # `text_hash` of the post.
    key = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["revision", "key"], name="extended_once"),)

from django.conf import settings
from django.db import models
from django.utils import timezone

from roleplay.models.characters import Character


class Terms(models.Model):
    """One version of a character's contribution terms, which never changes."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="terms")
    # From 1. The site's default terms are version 0, and have no row.
    version = models.PositiveIntegerField()
    text = models.TextField()
    licence = models.CharField(max_length=200)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-version",)
        constraints = (
            models.UniqueConstraint(fields=["character", "version"], name="terms_version"),
        )


class Acceptance(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="acceptances")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    version = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "character", "version"], name="accepted_once"),
        )

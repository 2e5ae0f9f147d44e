from django.conf import settings
from django.db import models
from django.utils import timezone

from roleplay.models import Character


class ApiKey(models.Model):
    """A key to the OpenAI-compatible API. Revoking it deletes the row."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="api_keys")
    holder = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="api_keys")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    # The secret's last characters, by which its holder can tell keys apart.
    ending = models.CharField(max_length=4)
    per_minute = models.PositiveIntegerField()
    created_at = models.DateTimeField(default=timezone.now)
    last_used_on = models.DateField(null=True)

    class Meta:
        ordering = ("-pk",)

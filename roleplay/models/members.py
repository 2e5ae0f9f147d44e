from django.conf import settings
from django.db import models

from roleplay.models.characters import Character


class Role(models.TextChoices):
    OWNER = "owner"
    MODERATOR = "moderator"
    RESEARCHER = "researcher"
    FAN = "fan"


class Membership(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["character", "user"], name="one_role"),)

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from roleplay.models.characters import Character


class Role(models.TextChoices):
    OWNER = "owner", _("Owner")
    MODERATOR = "moderator", _("Moderator")
    RESEARCHER = "researcher", _("Researcher")
    FAN = "fan", _("Fan")


def new_invite_token() -> str:
    return secrets.token_urlsafe(18)


class InviteLink(models.Model):
    """Makes members of those who follow it. Revoking deletes the row."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="invite_links")
    token = models.CharField(max_length=24, unique=True, default=new_invite_token)
    note = models.CharField(max_length=80, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("invitation", args=[self.token])


class Membership(models.Model):
    """A role, and the way into an invite-only character."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=16, choices=Role)
    invite_link = models.ForeignKey(InviteLink, models.SET_NULL, null=True, related_name="members")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["character", "user"], name="one_role"),)

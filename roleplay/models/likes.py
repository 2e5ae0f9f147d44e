from django.conf import settings
from django.db import models
from django.utils import timezone

from roleplay.models.posts import Revision


class Like(models.Model):
    revision = models.ForeignKey(Revision, models.CASCADE, related_name="+", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="likes")
    # Whether its fan is established or staff.
    is_trusted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["revision", "user"], name="one_like"),)

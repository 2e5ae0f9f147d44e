from django.db import models
from django.utils import timezone


class DemoLoading(models.Model):
    """There once the demo has been loaded, so that it does not come back after being removed."""

    created_at = models.DateTimeField(default=timezone.now)

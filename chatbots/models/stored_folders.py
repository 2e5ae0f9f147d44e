from django.db import models
from django.utils import timezone

# The kinds of folder. Each is also the name of its storage.
BUNDLES = "bundles"
ASSETS = "assets"


class StoredFolder(models.Model):
    """A bundle or a shared asset. The row comes before the first file, and goes after the last."""

    kind = models.CharField(max_length=10)
    name = models.CharField(max_length=100)
    # Each file's checksum by its path in the folder. Null until all are in storage.
    files = models.JSONField(null=True)
    # When a training last asked for it.
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["kind", "name"], name="one_folder"),)


class Starter(models.Model):
    """Starter weights made by `pretrain`, which come before the shipped ones of that name."""

    name = models.CharField(max_length=50, unique=True)
    asset = models.CharField(max_length=100)

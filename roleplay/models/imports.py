import secrets
from functools import partial
from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from roleplay.models.characters import Character


class Import(models.Model):
    """One run of the importer. Its posts are hidden until it has finished."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="imports")
    started_at = models.DateTimeField(default=timezone.now)
    published_change = models.PositiveBigIntegerField(null=True)


class UploadState(models.TextChoices):
    CHECKING = "checking"
    # Checked, and waiting for an owner to confirm it.
    READY = "ready"
    IMPORTING = "importing"
    DONE = "done"
    FAILED = "failed"


def upload_path(upload: models.Model, name: str) -> str:
    return f"imports/{secrets.token_hex(16)}"


class Upload(models.Model):
    """A character's latest file from the browser, on its way to being imported."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="+")
    name = models.CharField(max_length=255)
    # The file and the preview are dropped when the upload is done or has failed.
    file = models.FileField(upload_to=upload_path, blank=True)
    preview = models.JSONField(default=list)
    state = models.CharField(max_length=9, choices=UploadState, default=UploadState.CHECKING)
    added = models.PositiveIntegerField(default=0)
    already_there = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    # The uploader's, for the preview and the error.
    interface_language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def needs_worker(self) -> bool:
        return self.state in (UploadState.CHECKING, UploadState.IMPORTING)


@receiver(post_delete, sender=Upload)
def delete_file(instance: Upload, **kwargs: Any) -> None:
    if instance.file:
        transaction.on_commit(partial(instance.file.delete, save=False))

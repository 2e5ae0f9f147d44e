from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from roleplay.models.characters import Character
from roleplay.models.posts import Revision


class Release(models.Model):
    """A frozen set of pairs. It copies none of their words, so deleting a post erases them here."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="releases")
    # From 1. Null, and the release hidden, until all of its pairs are written.
    number = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    # The number of pairs and the file's SHA-256, each by split.
    sizes = models.JSONField(default=dict)
    checksums = models.JSONField(default=dict)
    # Of the list of checksums.
    sha256 = models.CharField(max_length=64, blank=True)
    card = models.TextField(blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["character", "number"],
                condition=Q(number__isnull=False),
                name="release_number",
            ),
        )

    def __str__(self) -> str:
        return f"{self.character.slug}-release-{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.character.slug, self.number])

    @property
    def size(self) -> int:
        return sum(self.sizes.values())


class ReleasedPair(models.Model):
    """An answer's revision, with whatever about it may change after the release."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="pairs", db_index=False)
    revision = models.ForeignKey(Revision, models.SET_NULL, null=True, related_name="+")
    split = models.CharField(max_length=5)
    likes = models.PositiveIntegerField()
    emotion = models.CharField(max_length=10, null=True)
    emotion_by = models.CharField(max_length=8, null=True)
    # The pseudonym.
    author = models.CharField(max_length=16, null=True)
    follows = models.BigIntegerField(null=True)

    class Meta:
        indexes = (models.Index(fields=["release", "split", "id"], name="released_by_split"),)

from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils import timezone

from roleplay.models import Character

# The parts of a bot: one chooses among fans' answers, the other writes its own. Each is also the
# kind of the job that trains it.
RANKER = "ranker"
GENERATOR = "generator"
PARTS = (RANKER, GENERATOR)


class Version(models.Model):
    """One trained bundle of one part of a character's bot."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="versions")
    part = models.CharField(max_length=20, default=RANKER)
    number = models.PositiveIntegerField()
    bundle = models.CharField(max_length=64, unique=True)
    # The names of the shared assets that the bundle needs.
    assets = models.JSONField(default=list)
    # `Character.changes` just before its pairs were read.
    change = models.PositiveBigIntegerField()
    pairs = models.PositiveIntegerField()
    seconds = models.FloatField()
    encoder_problem = models.TextField(blank=True)
    # Which of its files was found missing or changed. Such a version is never used again.
    damage = models.TextField(blank=True)
    # The quality check: its own score and the then live version's, null with too few questions.
    checked_questions = models.PositiveIntegerField(default=0)
    quality = models.FloatField(null=True)
    live_quality = models.FloatField(null=True)
    is_refused = models.BooleanField(default=False)
    # Of a generator: the methods that it serves.
    methods = models.JSONField(default=list)
    # Of a ranker: section 3 of the 2019 paper, on its pairs.
    emotions = models.JSONField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("-number",)
        constraints = (
            models.UniqueConstraint(fields=["character", "part", "number"], name="version_number"),
        )

    @property
    def folder(self) -> Path:
        """Where this host keeps its copy. `fetch_bundle` puts it there."""
        return Path(settings.BUNDLES_DIR, self.bundle)


class LivePointer(models.Model):
    """Which version of a part replies."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="live_pointers")
    part = models.CharField(max_length=20, default=RANKER)
    version = models.OneToOneField(Version, models.RESTRICT, related_name="live_as")
    # Set by a rollback. New versions are trained, but wait until publishing is resumed.
    is_held = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["character", "part"], name="one_pointer"),)


class ExtraNetwork(models.Model):
    """A network that an owner has turned on, to be trained beside enrg-joint."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="extra_networks")
    name = models.CharField(max_length=20)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["character", "name"], name="one_network"),)

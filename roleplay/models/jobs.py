from django.db import models
from django.db.models import Q
from django.utils import timezone

from roleplay.models.characters import Character


class JobState(models.TextChoices):
    WAITING = "waiting"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Job(models.Model):
    """The truth about a piece of background work. Celery's message only wakes a worker."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="jobs")
    # A key of settings.JOB_HANDLERS, and the name of the job's queue.
    kind = models.CharField(max_length=20)
    options = models.JSONField(default=dict)
    state = models.CharField(max_length=8, choices=JobState, default=JobState.WAITING)
    due_at = models.DateTimeField(default=timezone.now)
    woken_at = models.DateTimeField(null=True)
    # New for each claim, so that a process which has lost the job cannot write to it.
    claim = models.UUIDField(null=True)
    heartbeat_at = models.DateTimeField(null=True)
    interruptions = models.PositiveSmallIntegerField(default=0)
    stage = models.CharField(max_length=20, blank=True)
    progress = models.FloatField(default=0)
    error = models.TextField(blank=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["character", "kind", "state"],
                condition=Q(state__in=["waiting", "running"]),
                name="one_waiting_and_one_running",
            ),
        )

    @property
    def is_due(self) -> bool:
        return self.due_at <= timezone.now()

    @property
    def percent(self) -> int:
        return int(100 * self.progress)

import math

from django.db import models

from roleplay.models import Character

STEPS_PER_DECADE = 20


def step_of(seconds: float) -> int:
    """Steps are 12% apart, from a millisecond up."""
    return round(STEPS_PER_DECADE * math.log10(max(1000 * seconds, 1)))


def milliseconds_of(step: int) -> float:
    return math.pow(10, step / STEPS_PER_DECADE)


class ReplyCount(models.Model):
    """How many of a day's replies took about this long. Nothing says who asked, or what."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="reply_counts", db_index=False
    )
    day = models.DateField()
    method = models.CharField(max_length=20)
    # `step_of` the reply time.
    step = models.PositiveSmallIntegerField()
    replies = models.PositiveIntegerField(default=0)
    confident = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["character", "day", "method", "step"], name="one_reply_count"
            ),
        )

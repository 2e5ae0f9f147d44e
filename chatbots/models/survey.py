from django.conf import settings
from django.db import models
from django.utils import timezone

from roleplay.models import Character


class SurveyResponse(models.Model):
    """A fan's latest answers, from 1 to 5, to the questionnaire of the 2018 paper's Table 3."""

    character = models.ForeignKey(
        Character, models.CASCADE, related_name="survey_responses", db_index=False
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="survey_responses"
    )
    # All null for a fan who declined the invitation.
    usability = models.PositiveSmallIntegerField(null=True)
    willingness = models.PositiveSmallIntegerField(null=True)
    enjoyment = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["character", "user"], name="one_survey_response"),
        )

import secrets

from django.conf import settings
from django.db import models

from roleplay.models.characters import Character


def new_pseudonym() -> str:
    return f"fan-{secrets.token_hex(6)}"


class Contributor(models.Model):
    """Someone who has posted or liked for a character: a user, or a name in an imported file."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="contributors")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    imported_author = models.CharField(max_length=150, blank=True)
    # Random, so that it can be neither reversed nor matched across characters.
    pseudonym = models.CharField(max_length=16, default=new_pseudonym)
    # Their answers reach the bot at once, and their likes count for it.
    is_established = models.BooleanField(default=False)
    # Only answers after this count towards being established again.
    demoted_at = models.DateTimeField(null=True)
    banned_at = models.DateTimeField(null=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["character", "user"], name="one_pseudonym_a_user"),
            models.UniqueConstraint(
                fields=["character", "imported_author"],
                condition=models.Q(user=None),
                name="one_pseudonym_a_name",
            ),
        )

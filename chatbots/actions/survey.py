from collections.abc import Mapping

from django.utils import timezone

from roleplay.models import Character, User


def answer_survey(character: Character, fan: User, scores: Mapping[str, int]) -> None:
    """A fan counts once: answering again replaces their scores."""
    character.survey_responses.update_or_create(
        user=fan, defaults={**scores, "created_at": timezone.now()}
    )


def decline_survey(character: Character, fan: User) -> None:
    character.survey_responses.get_or_create(user=fan)

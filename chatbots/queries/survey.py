from collections import Counter

from django.db.models import Count, Exists

from chatbots.models import SurveyResponse
from roleplay.models import Character, Standing, User
from roleplay.queries.characters import Visitor

ITEMS = ("usability", "willingness", "enjoyment")
SCALE = range(1, 6)
# The third question is about playing the role, so the invitation waits for some answers.
ANSWERS_BEFORE_INVITING = 5


def is_invited(character: Character, visitor: Visitor) -> bool:
    """Until they have answered the survey or declined it."""
    if not isinstance(visitor, User):
        return False
    return character.standings.filter(
        ~Exists(SurveyResponse.objects.filter(character=character, user=visitor)),
        period=Standing.ALL_TIME,
        user=visitor,
        answers__gte=ANSWERS_BEFORE_INVITING,
    ).exists()


def own_scores(character: Character, fan: User) -> dict[str, int | None]:
    return dict(character.survey_responses.filter(user=fan).values(*ITEMS).first() or {})


def survey_results(character: Character) -> dict[str, Counter[int]]:
    """For each item, how many gave each score. Banned fans are left out."""
    banned = character.contributors.filter(banned_at__isnull=False, user__isnull=False)
    responses = character.survey_responses.exclude(user__in=banned.values("user"))
    results = {item: Counter[int]() for item in ITEMS}
    for *scores, fans in (
        responses.exclude(usability=None).values_list(*ITEMS).annotate(Count("pk"))
    ):
        for item, score in zip(ITEMS, scores, strict=True):
            results[item][score] += fans
    return results

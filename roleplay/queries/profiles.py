from django.db.models import QuerySet, Sum

from roleplay.models import Answer, Character, Standing, User
from roleplay.queries.characters import Visitor, visible_characters
from roleplay.queries.posts import shown_answers, visible_answers


def standings_of(fan: User, visitor: Visitor) -> QuerySet[Standing]:
    """Only for the characters that the visitor may know of."""
    return (
        fan.standings.filter(period=Standing.ALL_TIME, character__in=visible_characters(visitor))
        .select_related("character")
        .order_by("-posts", "character_id")
    )


def answers_by(fan: User, character: Character, visitor: Visitor) -> QuerySet[Answer]:
    return shown_answers(character, visitor).filter(author=fan).order_by("-pk")


def times_said(fan: User, character: Character) -> int:
    own = visible_answers(character).filter(author=fan, times_said__gt=0)
    return int(own.aggregate(total=Sum("times_said", default=0))["total"])

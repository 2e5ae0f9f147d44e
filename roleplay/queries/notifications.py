from django.db.models import Q, QuerySet

from roleplay.models import News, Notification, Status, User
from roleplay.queries.characters import visible_characters

MOST_COUNTED = 10


def notifications_for(user: User) -> QuerySet[Notification]:
    """Newest first, without news of what has since been removed or closed to this user."""
    answered = Q(kind=News.ANSWERED, question__answer_count__gt=0)
    return (
        user.notifications.filter(
            answered | Q(answer__status=Status.VISIBLE),
            question__status=Status.VISIBLE,
            question__character__in=visible_characters(user),
        )
        .select_related("question__character", "answer__revision")
        .order_by("-created_at")
    )


def unread_count(user: User) -> int:
    # Every page asks, and building the full query takes longer than running this one.
    if not user.notifications.filter(is_read=False).exists():
        return 0
    return notifications_for(user).filter(is_read=False).order_by()[:MOST_COUNTED].count()

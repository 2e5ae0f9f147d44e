from collections.abc import Iterable

from django.db.models import QuerySet

from roleplay.models import Asker, News, Notification, User


def notify(notifications: Iterable[Notification]) -> None:
    Notification.objects.bulk_create(
        notifications,
        update_conflicts=True,
        unique_fields=["user", "kind", "question"],
        update_fields=["answer", "is_read", "created_at"],
    )


def notify_askers(askers: QuerySet[Asker]) -> None:
    notify(
        Notification(user_id=asker.user_id, kind=News.ANSWERED, question_id=asker.question_id)
        for asker in askers
    )


def mark_read(user: User, shown: Iterable[Notification]) -> None:
    if unread := [notification.pk for notification in shown if not notification.is_read]:
        user.notifications.filter(pk__in=unread).update(is_read=True)

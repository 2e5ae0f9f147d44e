"""A generated reply that echoes a fan's answer goes when the fan deletes that answer."""

from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from chatbots.models import StudyItem
from roleplay.actions.deleting import erasing
from roleplay.models import Revision


@receiver(erasing)
def erase_echoes(revisions: QuerySet[Revision], **_: Any) -> None:
    StudyItem.objects.filter(revision__in=revisions).exclude(text="").update(text="")

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from roleplay.actions.changes import record_change
from roleplay.models import Answer, Like, Revision, User


@transaction.atomic
def set_like(answer: Answer, fan: User, liked: bool) -> None:
    """Sets rather than toggles, so a repeated request changes nothing."""
    if liked and answer.author_id == fan.pk:
        raise PermissionDenied(_("You cannot like your own answer."))
    like = {"revision_id": answer.revision_id, "user": fan}
    # The count moves only by the rows that this transaction itself added or deleted.
    if liked:
        step = int(Like.objects.get_or_create(defaults=None, **like)[1])
    else:
        step = -Like.objects.filter(**like).delete()[0]
    if step:
        record_change(answer.character)
        Revision.objects.filter(current_of=answer).update(fan_likes=F("fan_likes") + step)

from django.db import transaction
from django.db.models import F

from roleplay.actions.changes import lock_character
from roleplay.actions.likes import set_like
from roleplay.models import Answer, Revision, Sighting, User


@transaction.atomic
def judge_answer(answer: Answer, fan: User, liked: bool) -> None:
    lock_character(answer.character)
    if liked:
        set_like(answer, fan, True)
    if Sighting.objects.get_or_create(revision=answer.revision, user=fan)[1]:
        Revision.objects.filter(current_of=answer).update(times_dealt=F("times_dealt") + 1)

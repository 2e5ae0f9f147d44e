from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from roleplay.actions import activity
from roleplay.actions.changes import lock_character, record_change
from roleplay.actions.standings import recount
from roleplay.actions.trust import approve, approve_if_liked_enough, count_likes, likes_by
from roleplay.models import Answer, Character, Like, Revision, User
from roleplay.queries.characters import Need, staff_needs
from roleplay.queries.fans import is_trusted, refuse_banned
from roleplay.queries.posts import refuse_if_changed


@transaction.atomic
def set_like(answer: Answer, fan: User, liked: bool, revision: int | str | None = None) -> None:
    """Sets rather than toggles, so a repeat changes nothing. `revision` is what the fan read."""
    if liked and answer.author_id == fan.pk:
        raise PermissionDenied(_("You cannot like your own answer."))
    character = answer.character
    lock_character(character)
    like = Like.objects.filter(revision=answer.revision_id, user=fan).first()
    if liked == (like is not None):
        return
    if like:
        like.delete()
    else:
        refuse_banned(character, fan)
        refuse_if_changed(answer, revision)
        character.contributors.get_or_create(user=fan)
        assert answer.revision_id
        like = Like.objects.create(
            revision_id=answer.revision_id, user=fan, is_trusted=is_trusted(character, fan)
        )
    step = 1 if liked else -1
    record_change(character)
    Revision.objects.filter(pk=like.revision_id).update(
        fan_likes=F("fan_likes") + step,
        established_likes=F("established_likes") + step * like.is_trusted,
    )
    if liked and like.is_trusted and not answer.is_approved:
        if Need.MODERATE in staff_needs(fan, character):
            approve(answer, fan)
        else:
            approve_if_liked_enough(answer)
    activity.like_changed(answer, liked)


def withdraw_likes(character: Character, fan: User) -> None:
    """All of the fan's. The caller holds the character's lock."""
    likes = likes_by(character, fan)
    authors = set(likes.values_list("revision__answer__author", flat=True))
    if authors:
        record_change(character)
        count_likes(Revision.objects.filter(pk__in=likes.values("revision")), without=fan)
        likes.delete()
        recount(character, authors - {None})

"""Roles and invitations. Callers fetch the character with `Need.MANAGE` first, except to join."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character
from roleplay.actions.log import log
from roleplay.actions.trust import reweigh_likes
from roleplay.models import Character, Deed, InviteLink, Role, User
from roleplay.queries.fans import is_banned, refuse_banned
from roleplay.validation import validate_text

MOST_LINKS = 50


def keep_an_owner(character: Character, leaving: User) -> None:
    owners = character.memberships.filter(role=Role.OWNER).values_list("user", flat=True)
    if list(owners) == [leaving.pk]:
        raise ValidationError(_("This is the only owner. Make someone else an owner first."))


@transaction.atomic
def set_role(character: Character, user: User, role: str, by: User) -> None:
    lock_character(character)
    if is_banned(character, user):
        raise ValidationError(_("This fan is banned. Lift the ban first."))
    if character.memberships.filter(user=user, role=role).exists():
        return
    keep_an_owner(character, user)
    character.memberships.update_or_create(user=user, defaults={"role": Role(role)})
    log(character, by, Deed.ROLE, fan=user, detail=role)
    reweigh_likes(character, [user])


@transaction.atomic
def remove_member(character: Character, user: User, by: User) -> None:
    lock_character(character)
    keep_an_owner(character, user)
    if character.memberships.filter(user=user).delete()[0]:
        log(character, by, Deed.REMOVE_MEMBER, fan=user)
        reweigh_likes(character, [user])


@transaction.atomic
def create_invite_link(character: Character, by: User, note: str = "") -> InviteLink:
    validate_text(note, 80, required=False)
    lock_character(character)
    if character.invite_links.count() >= MOST_LINKS:
        raise ValidationError(
            _("A character can have %(limit)d links. Revoke one first.") % {"limit": MOST_LINKS}
        )
    log(character, by, Deed.INVITE, detail=note)
    return character.invite_links.create(note=note)


@transaction.atomic
def revoke_invite_link(link: InviteLink, by: User, *, with_members: bool = False) -> None:
    """`with_members` also removes the fans who came in by it, for a link that has leaked."""
    lock_character(link.character)
    if with_members:
        link.members.filter(role=Role.FAN).delete()
    log(link.character, by, Deed.REVOKE, detail=link.note)
    link.delete()


@transaction.atomic
def join(link: InviteLink, user: User) -> None:
    lock_character(link.character)
    # It may have been revoked since it was read.
    get_object_or_404(InviteLink, pk=link.pk)
    refuse_banned(link.character, user)
    link.character.memberships.get_or_create(
        user=user, defaults={"role": Role.FAN, "invite_link": link}
    )

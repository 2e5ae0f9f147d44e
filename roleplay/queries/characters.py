"""Characters, and who may do what with them."""

from enum import Enum, auto

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from roleplay.models import Character, Membership, Role, User, Visibility

Visitor = User | AnonymousUser


class Need(Enum):
    READ = auto()
    POST = auto()
    MANAGE = auto()


def visible_characters(visitor: Visitor) -> QuerySet[Character]:
    characters = Character.objects.order_by("pk")
    if visitor.is_superuser:
        return characters
    allowed = ~Q(visibility=Visibility.INVITE_ONLY)
    if isinstance(visitor, User):
        allowed |= Q(pk__in=Membership.objects.filter(user=visitor).values("character"))
    return characters.filter(allowed)


def can_manage(visitor: Visitor, character: Character) -> bool:
    if not isinstance(visitor, User):
        return False
    owned = character.memberships.filter(user=visitor, role=Role.OWNER)
    return visitor.is_superuser or owned.exists()


def get_character(visitor: Visitor, slug: str, need: Need = Need.READ) -> Character:
    """Raises Http404 for a character that the visitor may not know of, else PermissionDenied."""
    character = get_object_or_404(visible_characters(visitor), slug=slug)
    if need is Need.POST and not visitor.is_authenticated:
        raise PermissionDenied(_("Sign in to take part."))
    if need is Need.POST and character.is_paused:
        raise PermissionDenied(_("This character is taking a break, so posting is closed."))
    if need is Need.MANAGE and not can_manage(visitor, character):
        raise PermissionDenied(_("Only the character's owner can do this."))
    return character

"""Characters, and who may do what with them."""

from enum import Enum, auto

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from roleplay.models import Character, Membership, Role, Rules, User, Visibility
from roleplay.queries.fans import refuse_banned

Visitor = User | AnonymousUser


class Need(Enum):
    READ = auto()
    POST = auto()
    MODERATE = auto()
    RESEARCH = auto()
    MANAGE = auto()


STAFF_NEEDS = {
    Role.OWNER: {Need.MODERATE, Need.RESEARCH, Need.MANAGE},
    Role.MODERATOR: {Need.MODERATE},
    Role.RESEARCHER: {Need.RESEARCH},
    Role.FAN: set(),
}


def visible_characters(visitor: Visitor) -> QuerySet[Character]:
    characters = Character.objects.order_by("pk")
    if visitor.is_superuser:
        return characters
    paused_in_private = Rules.objects.filter(is_paused_in_private=True).values("character")
    allowed = ~Q(visibility=Visibility.INVITE_ONLY) & ~Q(pk__in=paused_in_private)
    if isinstance(visitor, User):
        allowed |= Q(pk__in=Membership.objects.filter(user=visitor).values("character"))
    return characters.filter(allowed)


def staff_needs(visitor: Visitor, character: Character) -> set[Need]:
    """What the visitor may do beyond reading and posting."""
    if not isinstance(visitor, User):
        return set()
    if visitor.is_superuser:
        return STAFF_NEEDS[Role.OWNER]
    role = character.memberships.filter(user=visitor).values_list("role", flat=True).first()
    return STAFF_NEEDS[Role(role or Role.FAN)]


def get_character(visitor: Visitor, slug: str, need: Need = Need.READ) -> Character:
    """Raises Http404 for a character that the visitor may not know of, else PermissionDenied."""
    character = get_object_or_404(Character, slug=slug)
    if character.visibility != Visibility.PUBLIC:
        get_object_or_404(visible_characters(visitor), pk=character.pk)
    refuse_unless_allowed(visitor, character, need)
    return character


def refuse_unless_allowed(visitor: Visitor, character: Character, need: Need) -> None:
    if need is Need.POST and not visitor.is_authenticated:
        raise PermissionDenied(_("Sign in to take part."))
    if need is Need.POST and character.is_paused:
        raise PermissionDenied(_("This character is taking a break, so posting is closed."))
    if need is Need.POST:
        refuse_banned(character, visitor)
    if need in STAFF_NEEDS[Role.OWNER] and need not in staff_needs(visitor, character):
        raise PermissionDenied(_("Your role for this character does not allow this."))

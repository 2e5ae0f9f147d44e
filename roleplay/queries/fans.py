"""Where a fan stands with a character: newcomer, established, staff or banned."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from roleplay.models import Character, Contributor, Role, User
from roleplay.queries.rules import rules_of


def is_banned(character: Character, visitor: User | AnonymousUser) -> bool:
    banned = character.contributors.filter(banned_at__isnull=False)
    return isinstance(visitor, User) and banned.filter(user=visitor).exists()


def refuse_banned(character: Character, visitor: User | AnonymousUser) -> None:
    if is_banned(character, visitor):
        raise PermissionDenied(_("A moderator has banned you from taking part here."))


def is_staff(character: Character, user: User) -> bool:
    staff = character.memberships.exclude(role=Role.FAN)
    return user.is_superuser or staff.filter(user=user).exists()


def is_trusted(character: Character, user: User) -> bool:
    """Whether their answers reach the bot at once, and their likes count for it."""
    return (
        character.contributors.filter(user=user, is_established=True).exists()
        or is_staff(character, user)
        or not rules_of(character).newcomers_wait
    )


def fans_of(character: Character) -> QuerySet[Contributor]:
    """Those who have taken part, newest first, each with `is_staff`."""
    staff = character.memberships.filter(user=OuterRef("user")).exclude(role=Role.FAN)
    fans = character.contributors.filter(user__isnull=False).select_related("user")
    return fans.annotate(is_staff=Exists(staff)).order_by("-pk")

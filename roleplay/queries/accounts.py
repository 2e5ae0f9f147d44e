from allauth.account.utils import filter_users_by_username
from django.core.exceptions import ValidationError
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from roleplay.models import AdminInvitation, User


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def is_admin_token(token: str) -> bool:
    invitation = AdminInvitation.objects.first()
    if invitation is None or has_admin():
        return False
    return constant_time_compare(invitation.token, token)


def user_named(name: str) -> User:
    """In any case, as when signing in."""
    user: User | None = filter_users_by_username(User.normalize_username(name)).first()
    if user is None:
        raise ValidationError(_("Nobody has that user name."))
    return user

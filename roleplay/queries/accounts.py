from django.utils.crypto import constant_time_compare

from roleplay.models import AdminInvitation, User


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def is_admin_token(token: str) -> bool:
    invitation = AdminInvitation.objects.first()
    if invitation is None or has_admin():
        return False
    return constant_time_compare(invitation.token, token)

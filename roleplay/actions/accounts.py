import secrets

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from roleplay.models import AdminInvitation, User
from roleplay.queries.accounts import has_admin


def admin_link() -> str | None:
    """The path of the page that creates the first admin, or None once there is one."""
    if has_admin():
        return None
    invitation, _created = AdminInvitation.objects.get_or_create(
        pk=1, defaults={"token": secrets.token_urlsafe(24)}
    )
    return reverse("first_admin", args=[invitation.token])


@transaction.atomic
def create_first_admin(token: str, username: str, password: str) -> User:
    # Of several requests with the right token, only one finds a row to delete.
    deleted, _by_model = AdminInvitation.objects.filter(token=token).delete()
    if not deleted or has_admin():
        raise PermissionDenied(_("This link is wrong or has already been used."))
    return User.objects.create_superuser(username, "", password)

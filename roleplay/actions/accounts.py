import secrets

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character
from roleplay.actions.deleting import erase_posts
from roleplay.actions.likes import withdraw_likes
from roleplay.actions.log import log
from roleplay.actions.standings import recount
from roleplay.models import AdminInvitation, Character, Deed, User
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


def password_reset_link(user: User, by: User) -> str:
    """The path at which the user sets a new password, once. The admin never learns it."""
    log(None, by, Deed.RESET_PASSWORD, fan=user)
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@transaction.atomic
def delete_account(user: User, *, keep_posts: bool) -> None:
    """Kept posts have no author and no pseudonym. Other people's answers stay either way."""
    admins = User.objects.select_for_update().filter(is_superuser=True).order_by("pk")
    if user.is_superuser and len(admins) == 1:
        raise ValidationError(_("The site's only admin cannot delete their account."))
    took_part = (
        Q(pk__in=user.questions.values("character"))
        | Q(pk__in=user.answers.values("character"))
        | Q(pk__in=user.likes.values("revision__character"))
    )
    characters = list(Character.objects.filter(took_part).order_by("pk"))
    for character in characters:
        lock_character(character)
        withdraw_likes(character, user)
        if not keep_posts:
            erase_posts(character, user, character.questions.all(), character.answers.all())
    user.delete()
    for character in characters:
        recount(character, [None])

"""What moderators do. Callers fetch the character with `Need.MODERATE` first."""

from collections.abc import Callable, Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from roleplay.actions.changes import lock_character, record_change
from roleplay.actions.hiding import close_reports, hide_posts, restore_posts
from roleplay.actions.likes import withdraw_likes
from roleplay.actions.log import log
from roleplay.actions.trust import approve, demote, establish, likes_by
from roleplay.models import Answer, Character, Deed, User
from roleplay.queries.fans import is_staff
from roleplay.queries.moderation import Post, posts_in
from roleplay.queries.posts import as_querysets
from roleplay.queries.rules import rules_of

MOST_AT_ONCE = 100


@transaction.atomic
def ban(character: Character, fan: User, by: User) -> bool:
    """Also hides all of the fan's posts, withdraws their likes and ends their membership."""
    lock_character(character)
    if is_staff(character, fan):
        raise ValidationError(_("Staff cannot be banned. Take away their role first."))
    now = timezone.now()
    character.contributors.get_or_create(user=fan)
    unbanned = character.contributors.filter(user=fan, banned_at=None)
    if not unbanned.update(banned_at=now, demoted_at=now, is_established=False):
        return False
    character.memberships.filter(user=fan).delete()
    character.reports.filter(reporter=fan, is_open=True).update(is_open=False)
    own = (character.questions.filter(author=fan), character.answers.filter(author=fan))
    hide_posts(character, *own, now)
    # What needed this fan's like to be approved waits again.
    vouched = likes_by(character, fan).filter(is_trusted=True).values("revision")
    if Answer.objects.filter(
        revision__in=vouched,
        revision__established_likes__lte=rules_of(character).likes_to_approve,
        is_approved_by_likes=True,
    ).update(is_approved=False, is_approved_by_likes=False):
        record_change(character)
    withdraw_likes(character, fan)
    log(character, by, Deed.BAN, fan=fan)
    return True


@transaction.atomic
def unban(character: Character, fan: User, by: User) -> None:
    """Brings back the posts that the ban hid, but not the likes. The fan is a newcomer again."""
    lock_character(character)
    banned = character.contributors.filter(user=fan, banned_at__isnull=False)
    if when := banned.values_list("banned_at", flat=True).first():
        questions = character.questions.filter(author=fan, hidden_at=when)
        answers = character.answers.filter(author=fan, hidden_at=when)
        restore_posts(character, *as_querysets([*questions, *answers]))
        banned.update(banned_at=None)
        log(character, by, Deed.UNBAN, fan=fan)


def logged(post: Post, by: User, deed: Deed, changed: int) -> bool:
    if changed:
        log(post.character, by, deed, post=post)
    return bool(changed)


def approve_post(post: Post, by: User) -> bool:
    return isinstance(post, Answer) and approve(post, by)


def hide(post: Post, by: User) -> bool:
    hidden = hide_posts(post.character, *as_querysets([post]), timezone.now())
    return logged(post, by, Deed.HIDE, hidden)


def restore(post: Post, by: User) -> bool:
    return logged(post, by, Deed.RESTORE, restore_posts(post.character, *as_querysets([post])))


def dismiss(post: Post, by: User) -> bool:
    return logged(post, by, Deed.DISMISS, close_reports(*as_querysets([post])))


def ban_author(post: Post, by: User) -> bool:
    if post.author is None or is_staff(post.character, post.author):
        return False
    return ban(post.character, post.author, by)


POST_ACTIONS: dict[str, Callable[[Post, User], bool]] = {
    "approve": approve_post,
    "hide": hide,
    "restore": restore,
    "dismiss": dismiss,
    "ban": ban_author,
}
FAN_ACTIONS: dict[str, Callable[[Character, User, User], object]] = {
    "ban": ban,
    "unban": unban,
    "establish": establish,
    "demote": demote,
}


@transaction.atomic
def moderate(
    character: Character,
    by: User,
    action: str,
    questions: Sequence[int] = (),
    answers: Sequence[int] = (),
    revisions: Iterable[int] | None = None,
) -> int:
    """Applies one of `POST_ACTIONS` to the posts with these ids, and gives how many it changed.

    `revisions` are those that the moderator read: an answer edited since is not approved.
    """
    if len(questions) + len(answers) > MOST_AT_ONCE:
        raise ValidationError(_("Choose at most %(limit)d posts.") % {"limit": MOST_AT_ONCE})
    lock_character(character)
    posts = posts_in(character, [(pk, None) for pk in questions] + [(None, pk) for pk in answers])
    if action == "approve" and revisions is not None:
        read = set(revisions)
        posts = [post for post in posts if isinstance(post, Answer) and post.revision_id in read]
    return sum(POST_ACTIONS[action](post, by) for post in posts)

"""How answers become approved and fans established.

Trust only flows outwards from the staff: a like counts if its fan is trusted, and a fan is
established by approved answers. So fresh accounts that like each other get nowhere.
Callers hold the character's lock, except where a function opens its own transaction.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from roleplay.actions.changes import lock_character, record_change
from roleplay.actions.log import log
from roleplay.models import Answer, Character, Deed, Like, Revision, User
from roleplay.queries.fans import is_trusted
from roleplay.queries.posts import sayable_answers, visible_answers
from roleplay.queries.rules import rules_of


def likes_by(character: Character, fan: User) -> QuerySet[Like]:
    # Given a join, SQLite would start from every revision of the character.
    here = Revision.objects.filter(pk=OuterRef("revision"), character=character)
    return Like.objects.filter(Exists(here), user=fan)


def count_likes(revisions: QuerySet[Revision], without: User | None = None) -> None:
    likes = Like.objects.filter(revision=OuterRef("pk")).exclude(user=without).values("revision")

    def count(some: QuerySet[Like, object]) -> Coalesce:
        return Coalesce(Subquery(some.annotate(count=Count("pk")).values("count")), 0)

    revisions.update(fan_likes=count(likes), established_likes=count(likes.filter(is_trusted=True)))


def let_through(character: Character, answers: QuerySet[Answer], *, by_likes: bool) -> list[User]:
    """Approves those that wait. Gives the authors whom that establishes."""
    waiting = answers.filter(is_approved=False)
    author_ids = set(waiting.values_list("author", flat=True))
    if not author_ids:
        return []
    change = record_change(character)
    waiting.update(is_approved=True, is_approved_by_likes=by_likes, published_change=change)

    needed, established = rules_of(character).answers_to_establish, []
    newcomers = character.contributors.filter(is_established=False, banned_at=None)
    for newcomer in newcomers.filter(user__in=author_ids - {None}).select_related("user"):
        approved = sayable_answers(character).filter(author=newcomer.user)
        if newcomer.demoted_at:
            approved = approved.filter(created_at__gt=newcomer.demoted_at)
        if newcomer.user and approved.count() >= needed:
            newcomer.is_established = True
            newcomer.save(update_fields=["is_established"])
            log(character, None, Deed.ESTABLISH, fan=newcomer.user)
            established.append(newcomer.user)
    return established


def liked_enough(character: Character) -> QuerySet[Answer]:
    needed = rules_of(character).likes_to_approve
    return visible_answers(character).filter(revision__established_likes__gte=needed)


def reweigh_likes(character: Character, fans: Iterable[User]) -> None:
    """Makes the earlier likes of fans whose standing has changed count, or stop counting."""
    queue = list(fans)
    while queue:
        fan = queue.pop()
        likes, trusted = likes_by(character, fan), is_trusted(character, fan)
        if not likes.exclude(is_trusted=trusted).update(is_trusted=trusted):
            continue
        record_change(character)
        count_likes(Revision.objects.filter(pk__in=likes.values("revision")))
        if trusted:
            liked = liked_enough(character).filter(revision__in=likes.values("revision"))
            queue += let_through(character, liked, by_likes=True)


def approve_if_liked_enough(answer: Answer) -> None:
    liked = liked_enough(answer.character).filter(pk=answer.pk)
    reweigh_likes(answer.character, let_through(answer.character, liked, by_likes=True))


@transaction.atomic
def approve(answer: Answer, by: User | None) -> bool:
    """Approves the words that `answer` was read with: not an edit made since then."""
    character = answer.character
    lock_character(character)
    same = visible_answers(character).filter(pk=answer.pk, revision=answer.revision_id)
    if not same.filter(is_approved=False).exists():
        # It no longer depends on its likes.
        same.update(is_approved_by_likes=False)
        return False
    log(character, by, Deed.APPROVE, post=answer)
    reweigh_likes(character, let_through(character, same, by_likes=False))
    return True


@transaction.atomic
def establish(character: Character, fan: User, by: User | None = None) -> None:
    lock_character(character)
    character.contributors.get_or_create(user=fan)
    newcomer = character.contributors.filter(user=fan, is_established=False, banned_at=None)
    if newcomer.update(is_established=True):
        log(character, by, Deed.ESTABLISH, fan=fan)
        reweigh_likes(character, [fan])


@transaction.atomic
def demote(character: Character, fan: User, by: User) -> None:
    lock_character(character)
    established = character.contributors.filter(user=fan, is_established=True)
    if established.update(is_established=False, demoted_at=timezone.now()):
        log(character, by, Deed.DEMOTE, fan=fan)
        reweigh_likes(character, [fan])

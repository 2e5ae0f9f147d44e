"""A character's answers, as the engine's pairs."""

from collections.abc import Iterator, Sequence

from django.db.models import Case, Count, Exists, Max, OuterRef, Q, QuerySet, When

from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.extension import ExtendedPairs
from chatbots.models import ExtendedPair
from roleplay.models import Answer, Character, Question, Revision, Status
from roleplay.queries.posts import sayable_answers

MOST_FRESH = 2000
# Under SQLite's limit on the variables of a query.
IDS_PER_QUERY = 10_000


def as_pairs(answers: QuerySet[Answer]) -> Iterator[Pair]:
    parent_stands = Q(question__parent__status=Status.VISIBLE, question__parent__is_approved=True)
    rows = answers.values_list(
        "question__text",
        "revision__text",
        "revision_id",
        "revision__trusted_likes",
        "revision__emotion",
        "question__is_follow_up",
        Case(When(parent_stands, then="question__parent__revision__text")),
        "question__official_answer",
        "pk",
    )
    for question, answer, revision, likes, emotion, is_follow_up, parent, official, pk in rows:
        follows = (parent or "") if is_follow_up else None
        yield Pair(question, answer, revision, likes, emotion or None, follows, official == pk)


def training_pairs(character: Character) -> list[Pair]:
    return list(as_pairs(sayable_answers(character).order_by("pk")))


def answers_since(character: Character, change: int) -> QuerySet[Answer]:
    return sayable_answers(character).filter(published_change__gt=change)


def fresh_pairs(character: Character, change: int) -> list[Pair]:
    """What a bundle made at `change` lacks, and the official answers, however lately pinned."""
    newest = answers_since(character, change).order_by("-published_change", "-pk")[:MOST_FRESH]
    official = Question.objects.filter(official_answer__gt=0).values("official_answer")
    pinned = sayable_answers(character).filter(pk__in=official).order_by("-pk")[:MOST_FRESH]
    return list(dict.fromkeys([*as_pairs(newest), *as_pairs(pinned)]))


def own_waiting_pairs(character: Character, fan_id: int) -> list[Pair]:
    """A newcomer's answers, which the bot says to nobody else yet."""
    own = sayable_answers(character, fan_id).filter(author=fan_id, is_approved=False)
    return list(as_pairs(own.order_by("-pk")[:MOST_FRESH]))


def removed_pairs(character: Character, pairs: Sequence[Pair]) -> list[Pair]:
    """Those of a bundle that have since been hidden, deleted or edited."""
    standing = set(sayable_answers(character).values_list("revision_id", flat=True))
    return [pair for pair in pairs if pair.id not in standing]


def current_pairs(
    character: Character, pairs: Sequence[Pair], fan_id: int | None = None
) -> list[Pair]:
    """Those whose revision is still current and visible, with today's likes and pins."""
    ids, standing = [pair.id for pair in pairs], {}
    # From the revisions outwards, or SQLite reads every answer of the character.
    is_sayable = Exists(sayable_answers(character, fan_id).filter(revision=OuterRef("pk")))
    for start in range(0, len(ids), IDS_PER_QUERY):
        rows = Revision.objects.filter(is_sayable, pk__in=ids[start : start + IDS_PER_QUERY])
        for revision, likes, official, pk in rows.values_list(
            "pk", "trusted_likes", "answer__question__official_answer", "answer"
        ):
            standing[revision] = (likes, official == pk)
    return [
        pair if now == (pair.likes, pair.pinned) else pair._replace(likes=now[0], pinned=now[1])
        for pair in pairs
        if (now := standing.get(pair.id))
    ]


def extended_pairs(character: Character) -> ExtendedPairs | None:
    rows = ExtendedPair.objects.filter(revision__character=character)
    summary = rows.aggregate(count=Count("pk"), last=Max("pk"))
    if not summary["count"]:
        return None
    return ExtendedPairs(
        f"{character.slug} {character.created_at} {character.language} {summary}",
        lambda: rows.filter(pk__lte=summary["last"]).values_list("post", "revision").iterator(),
    )

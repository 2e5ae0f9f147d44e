"""What "Fan or bot?" deals, and how its rounds came out."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple
from uuid import UUID
from weakref import WeakKeyDictionary

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from chatbots.engine.bot import Bot
from chatbots.engine.held_out import hold_out
from chatbots.engine.messages import Request
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.changes import Fresh
from chatbots.models import Round
from chatbots.queries.pairs import current_pairs
from roleplay.models import Answer, Character, Question
from roleplay.queries.characters import Visitor
from roleplay.queries.posts import sayable_answers, visible_questions
from roleplay.text.keys import text_hash, text_key

TRIES = 4

# Working them out reads every pair, so it is done once for each bot in memory.
held_out_keys: WeakKeyDictionary[Bot, set[int]] = WeakKeyDictionary()


class Tally(NamedTuple):
    rounds: int = 0
    # Those in which the player took the bot's reply for the fan's.
    fooled: int = 0

    @property
    def right(self) -> int:
        return self.rounds - self.fooled


def unseen_keys(bot: Bot, fresh: Fresh) -> set[int]:
    """The `Question.key` of those that were held out of training, or came after it."""
    if bot not in held_out_keys:
        held_out_keys[bot] = {text_hash(p.question) for p in hold_out(bot.parts.pairs).checking}
    new = fresh.shelf.by_question.keys() - bot.parts.shelf.by_question.keys()
    return held_out_keys[bot] | {text_hash(fresh.shelf.by_question[k][0].question) for k in new}


def questions_to_deal(
    character: Character, player: UUID, visitor: Visitor, unseen: set[int]
) -> Iterator[Question]:
    """A few at random, unseen ones first. None that the player has met here, or answered."""
    met = Round.objects.filter(player=player, question__character=character)
    questions = (
        visible_questions(character)
        .filter(Exists(sayable_answers(character).filter(question=OuterRef("pk"))))
        .filter(is_follow_up=False)
        .exclude(key__in=met.values("question__key"))
        .order_by("key")
    )
    if visitor.pk:
        own = character.answers.filter(author=visitor.pk)
        questions = questions.exclude(key__in=own.values("question__key"))
    # Keys are hashes, so reading their index from a random point draws lots at any size.
    start = random.getrandbits(63)
    return chain.from_iterable(
        pool.filter(side)[:TRIES]
        for pool in (questions.filter(key__in=unseen), questions)
        for side in (Q(key__gte=start), Q(key__lt=start))
    )


def blind_choice(
    character: Character, bot: Bot, fresh: Fresh, question: str, is_blocked: Callable[[str], bool]
) -> Pair | None:
    """What the bot says when no fan's answer to this question is there, under any question."""
    own = bot.query(Request(question), fresh).with_question(question)
    stored = Answer.objects.filter(question__in=character.questions.filter(key=text_hash(question)))
    texts = chain((pair.answer for pair in own), stored.values_list("revision__text", flat=True))
    hidden = set(map(text_key, texts))

    def check(pairs: Sequence[Pair]) -> list[Pair]:
        others = [pair for pair in pairs if text_key(pair.answer) not in hidden]
        return current_pairs(character, [pair for pair in others if not is_blocked(pair.answer)])

    return bot.reply(Request(question), fresh=fresh, check=check).source


def replies_of(played: Round) -> list[Answer] | None:
    """In the order shown. None once either has been edited, hidden or deleted."""
    revisions = [played.by_fan_id, played.by_bot_id]
    found = sayable_answers(played.character).filter(revision__in=revisions)
    by_revision = {answer.revision_id: answer for answer in found}
    if len(by_revision) < len(revisions):
        return None
    return [by_revision[pk] for pk in (revisions[::-1] if played.fan_side else revisions)]


def guessed_rounds(character: Character) -> QuerySet[Round]:
    return character.rounds.filter(is_right__isnull=False)


def counts() -> dict[str, Count]:
    return {"rounds": Count("is_right"), "fooled": Count("is_right", filter=Q(is_right=False))}


def score_of(character: Character, player: UUID) -> Tally:
    return Tally(**guessed_rounds(character).filter(player=player).aggregate(**counts()))


def round_results(character: Character) -> dict[tuple[int, bool], Tally]:
    """By version and `is_unseen`."""
    rows = guessed_rounds(character).values_list("version", "is_unseen").annotate(**counts())
    return {(version, unseen): Tally(rounds, fooled) for version, unseen, rounds, fooled in rows}

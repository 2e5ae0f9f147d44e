"""Dealing and guessing in "Fan or bot?"."""

import secrets
from datetime import timedelta
from uuid import UUID

from django.utils import timezone

from chatbots.models import Round
from chatbots.queries.bots import live_bot
from chatbots.queries.rounds import blind_choice, questions_to_deal, replies_of, unseen_keys
from chatbots.queries.versions import live_version
from roleplay.models import Character
from roleplay.queries.blocked_words import blocked_in
from roleplay.queries.characters import Visitor
from roleplay.queries.posts import sayable_answers

ABANDONED_AFTER = timedelta(days=1)


def deal_round(character: Character, player: UUID, visitor: Visitor) -> Round | None:
    """An open round is dealt again, since skipping the hard ones would bias the measure."""
    Round.objects.filter(is_right=None, created_at__lt=timezone.now() - ABANDONED_AFTER).delete()
    for waiting in character.rounds.filter(player=player, is_right=None):
        if replies_of(waiting):
            return waiting
        waiting.delete()
    return new_round(character, player, visitor)


def new_round(character: Character, player: UUID, visitor: Visitor) -> Round | None:
    live, (bot, fresh) = live_version(character), live_bot(character)
    unseen, is_blocked = unseen_keys(bot, fresh), blocked_in(character)
    for question in questions_to_deal(character, player, visitor, unseen):
        answers = sayable_answers(character).filter(question=question)
        by_fan = answers.values_list("revision", "revision__text").order_by("?").first()
        if not by_fan or is_blocked(by_fan[1]) or is_blocked(question.text):
            continue
        if by_bot := blind_choice(character, bot, fresh, question.text, is_blocked):
            # A double tap may have dealt this very question a moment ago.
            return character.rounds.get_or_create(
                player=player,
                question=question,
                defaults={
                    "by_fan_id": by_fan[0],
                    "by_bot_id": by_bot.id,
                    "fan_side": secrets.randbelow(2),
                    "version": live.number if live else 0,
                    "is_unseen": question.key in unseen,
                },
            )[0]
    return None


def guess(played: Round, side: int) -> None:
    """Only the first guess counts."""
    Round.objects.filter(pk=played.pk, is_right=None).update(is_right=side == played.fan_side)

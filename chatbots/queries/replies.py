from collections.abc import Sequence

from django.core.exceptions import ValidationError

from chatbots.engine.emotion.generating import Turn
from chatbots.engine.errors import EngineError
from chatbots.engine.messages import Reply, Request
from chatbots.engine.method_names import DEFAULT_METHOD, GENERATOR_METHODS
from chatbots.engine.pairs import Pair
from chatbots.engine.retrieval.changes import Fresh
from chatbots.queries.bots import live_bot, live_generator
from chatbots.queries.pairs import current_pairs, own_waiting_pairs
from roleplay.models import Character
from roleplay.queries.blocked_words import blocked_in


def reply_to(
    character: Character, request: Request, method: str = DEFAULT_METHOD, fan_id: int | None = None
) -> Reply:
    """Stores nothing: chat is private. `character` must be newly read, for its `changes`."""
    bot, fresh = live_bot(character)
    if fan_id and (own := own_waiting_pairs(character, fan_id)):
        fresh = Fresh(bot.parts, [*own, *fresh.pairs])
    is_blocked = blocked_in(character)

    def check(pairs: Sequence[Pair]) -> list[Pair]:
        # A word may have been blocked since it was posted.
        return current_pairs(character, [p for p in pairs if not is_blocked(p.answer)], fan_id)

    try:
        if method not in GENERATOR_METHODS:
            return bot.reply(request, method, fresh, check)
        generator, removed = live_generator(character)
        turn = Turn(generator, method, bot.query(request, fresh, check))
        return turn.reply(lambda text: not (is_blocked(text) or removed.are_echoed_in(text)))
    except EngineError as error:
        raise ValidationError(str(error)) from error

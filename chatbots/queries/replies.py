from functools import partial

from django.core.exceptions import ValidationError

from chatbots.engine.errors import EngineError
from chatbots.engine.messages import Reply, Request
from chatbots.engine.method_names import DEFAULT_METHOD
from chatbots.queries.bots import live_bot
from chatbots.queries.pairs import current_pairs
from roleplay.models import Character


def reply_to(character: Character, request: Request, method: str = DEFAULT_METHOD) -> Reply:
    """Stores nothing: chat is private. `character` must be newly read, for its `changes`."""
    bot, fresh = live_bot(character)
    try:
        return bot.reply(request, method, fresh, partial(current_pairs, character))
    except EngineError as error:
        raise ValidationError(str(error)) from error

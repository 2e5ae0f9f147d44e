import time

from chatbots.actions.usage import record_reply
from chatbots.engine.messages import Reply, Request
from chatbots.queries.replies import reply_to
from roleplay.models import Character


def answer_fan(character: Character, request: Request, method: str, fan_id: int | None) -> Reply:
    """A reply that counts in the bot's figures. None of the chat's text is stored."""
    started = time.monotonic()
    reply = reply_to(character, request, method, fan_id)
    record_reply(character, reply, method, time.monotonic() - started)
    return reply

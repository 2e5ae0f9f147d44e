"""OpenAI's chat format for fine-tuning: a conversation a line."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from roleplay.exchange.rows import Cells, ExportedRow, json_line, row_error

SPEAKERS = ("user", "assistant")
OTHER_ROLES = ("system", "developer", "tool", "function")


class Message(NamedTuple):
    role: str
    text: str
    # Weight 0: it is there to be read, and not to be learnt.
    is_context: bool


def text_of(number: int, content: object) -> str:
    match content:
        case str() | None:
            return content or ""
        case list() if all(isinstance(p, dict) and isinstance(p.get("text"), str) for p in content):
            return "\n".join(part["text"] for part in content)
    raise row_error(number, _("a message holds something other than text."))


def spoken(number: int, messages: object) -> Iterator[Message]:
    """What the user and the assistant say to each other."""
    for message in messages if isinstance(messages, list) else [None]:
        if not isinstance(message, dict):
            raise row_error(number, _('"messages" must be a list of objects.'))
        role = str(message.get("role")).strip().lower()
        if role not in (*SPEAKERS, *OTHER_ROLES):
            cause = _("the role %(role)s is not system, user or assistant.")
            raise row_error(number, cause % {"role": repr(role[:40])})
        if role in SPEAKERS and not (message.get("tool_calls") and not message.get("content")):
            is_context = message.get("weight") in ("0", "0.0")
            yield Message(role, text_of(number, message.get("content")), is_context)


def joined(messages: Iterable[Message]) -> Iterator[Message]:
    """Messages in a row from one speaker are one turn."""
    for role, group in groupby(messages, lambda message: message.role):
        run = list(group)
        yield Message(role, "\n".join(m.text for m in run), all(m.is_context for m in run))


class ChatReader:
    """Each reply to the user is a pair, which follows the one before it in its conversation."""

    def __init__(self) -> None:
        # By a hash of their words, so that a later line which quotes one can follow it.
        self.ids: dict[int, str] = {}

    def read(self, number: int, messages: object) -> Iterator[Cells]:
        turns = pairwise(joined(spoken(number, messages)))
        exchanges = [(asked.text, reply) for asked, reply in turns if asked.role == "user"]
        if all(reply.is_context for _asked, reply in exchanges):
            raise row_error(number, _("no user message has a reply from the assistant."))
        link: dict[str, str] = {}
        for position, (question, reply) in enumerate(exchanges):
            words = hash((question, reply.text))
            if not reply.is_context:
                name = self.ids[words] = f"line {number}, turn {position}"
                yield number, {"question": question, "answer": reply.text, "id": name, **link}
            link = {"is_follow_up": "true", "follows": self.ids.get(words, "")}


def write_openai(rows: Iterable[ExportedRow]) -> Iterator[str]:
    for row in rows:
        messages: list[dict[str, object]] = []
        for turn in row.turns:
            messages.append({"role": "user", "content": turn.question})
            messages.append({"role": "assistant", "content": turn.answer})
        if row.context:
            # That answer has a line of its own, and must not be learnt twice.
            messages[1]["weight"] = 0
        yield json_line({"messages": messages})

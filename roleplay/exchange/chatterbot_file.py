"""A ChatterBot corpus."""

from collections.abc import Iterable, Iterator
from itertools import chain

import yaml

from roleplay.exchange.rows import ExportedRow

DUMPER = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def conversation(row: ExportedRow) -> str:
    # No context: ChatterBot would learn a follow-up question as a reply to the answer before it.
    turns = [[row.question, row.answer]]
    return yaml.dump(turns, Dumper=DUMPER, allow_unicode=True, default_style='"', width=2**20)


def write_chatterbot(rows: Iterable[ExportedRow]) -> Iterator[str]:
    conversations = map(conversation, rows)
    # Without its brackets, an empty list would load as None.
    first = next(conversations, "  []\n")
    return chain(["categories:\n- nakanohito\nconversations:\n", first], conversations)

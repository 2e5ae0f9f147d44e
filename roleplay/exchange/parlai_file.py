"""The ParlAI dialogue format, for its task `fromfile:parlaiformat`."""

import re
from collections.abc import Iterable, Iterator

from roleplay.exchange.rows import ExportedRow


def escape(value: object) -> str:
    # ParlAI has no way to write a carriage return, and would end the line at one.
    return re.sub(r"\r\n?|\n", r"\\n", str(value)).replace("\t", r"\t").replace("|", "__PIPE__")


def write_parlai(rows: Iterable[ExportedRow]) -> Iterator[str]:
    for row in rows:
        fields = {
            "text": row.prompt,
            "labels": row.answer,
            "reward": row.likes,
            # To ParlAI, `id` is the speaker.
            "pair_id": row.id,
            # It reads every value as text, and so "False" as true.
            **{name: value or None for name, value in row.facts.items()},
            "episode_done": True,
        }
        given = (f"{name}:{escape(value)}" for name, value in fields.items() if value is not None)
        yield "\t".join(given) + "\n"

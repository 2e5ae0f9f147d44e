"""ShareGPT: one JSON array of conversations."""

from collections.abc import Iterable, Iterator

from roleplay.exchange.rows import ExportedRow, json_line


def write_sharegpt(rows: Iterable[ExportedRow]) -> Iterator[str]:
    yield "[\n"
    for position, row in enumerate(rows):
        turns = [
            {"from": speaker, "value": text}
            for turn in row.turns
            for speaker, text in (("human", turn.question), ("gpt", turn.answer))
        ]
        name = str(row.id or f"extended-{position}")
        conversation = {"id": name, "conversations": turns, **row.facts}
        yield ("," if position else "") + json_line(conversation)
    yield "]\n"

"""Preference pairs for TRL, made from the likes of answers to one question."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from roleplay.exchange.rows import ExportedRow, json_line
from roleplay.text.keys import text_key

# An answer with no likes may only be unseen, so a lead of one says little.
DEFAULT_MARGIN = 2
# Or a question with a thousand answers would give half a million lines.
MOST_CHOSEN = 10


def preferences(answers: Iterable[ExportedRow], margin: int) -> Iterator[dict[str, str]]:
    leaders: list[ExportedRow] = []
    seen = set()
    for row in answers:
        # Words posted twice count once, with their most likes, or they could win and lose.
        if row.answer in seen:
            continue
        seen.add(row.answer)
        for leader in leaders:
            if leader.likes - row.likes >= margin:
                yield {"prompt": leader.prompt, "chosen": leader.answer, "rejected": row.answer}
        if len(leaders) < MOST_CHOSEN:
            leaders.append(row)


def write_trl(rows: Iterable[ExportedRow], margin: int) -> Iterator[str]:
    """The rows must come question by question, the most liked first."""
    # Two answers to "Why?" cannot be compared without knowing what each was asked about.
    comparable = (row for row in rows if row.id and (row.context or not row.is_follow_up))
    for _, answers in groupby(comparable, lambda row: (text_key(row.question), row.context)):
        yield from map(json_line, preferences(answers, margin))

"""Follow-up links between rows."""

from collections import Counter
from collections.abc import Sequence

from roleplay.exchange.rows import Row, row_error


def parents_first(rows: Sequence[Row]) -> list[tuple[int, int | None]]:
    """Each row's position and its parent's, with every parent before its follow-ups."""
    uses = Counter(row.id for row in rows if row.id)
    named = {row.id: position for position, row in enumerate(rows)}
    for row in rows:
        if row.follows and uses[row.follows] != 1:
            how_many = "several rows have" if uses[row.follows] else "no row has"
            raise row_error(row.number, f"it follows {row.follows!r}, but {how_many} that id.")

    ordered: dict[int, int | None] = {}
    for start in range(len(rows)):
        chain: dict[int, int | None] = {}
        position: int | None = start
        while position is not None and position not in ordered:
            row = rows[position]
            if position in chain:
                raise row_error(row.number, "its follow-up links lead back to itself.")
            chain[position] = named[row.follows] if row.follows else None
            position = chain[position]
        ordered.update(reversed(chain.items()))
    return list(ordered.items())

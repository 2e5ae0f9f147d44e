"""Links between rows: follow-ups, and extended pairs."""

from collections import Counter
from collections.abc import Sequence

from django.utils.translation import gettext as _

from roleplay.exchange.rows import Row, row_error


def positions_by_id(rows: Sequence[Row]) -> dict[str, int]:
    """Raises ValidationError unless every link leads to exactly one ordinary pair."""
    uses = Counter(row.id for row in rows if row.id and not row.extends)
    for row in rows:
        if (name := row.extends or row.follows) and uses[name] != 1:
            link = {"column": "extends" if row.extends else "follows", "id": repr(name[:40])}
            if uses[name]:
                cause = _("it %(column)s %(id)s, but several rows have that id.")
            else:
                cause = _("it %(column)s %(id)s, but no row has that id. Add it or empty the cell.")
            raise row_error(row.number, cause % link)
    return {row.id: position for position, row in enumerate(rows) if not row.extends}


def parents_first(rows: Sequence[Row]) -> list[tuple[int, int | None]]:
    """Each ordinary pair's position and its parent's, with every parent before its follow-ups."""
    named = positions_by_id(rows)
    ordered: dict[int, int | None] = {}
    for start in (position for position, row in enumerate(rows) if not row.extends):
        chain: dict[int, int | None] = {}
        position: int | None = start
        while position is not None and position not in ordered:
            row = rows[position]
            if position in chain:
                raise row_error(row.number, _("its follow-up links lead back to itself."))
            chain[position] = named[row.follows] if row.follows else None
            position = chain[position]
        ordered.update(reversed(chain.items()))
    return list(ordered.items())

"""A table, which the page shows and the CSV download writes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chatbots.views.dashboard.charts import Chart
from roleplay.exchange.csv_file import csv_line

Cell = str | float | None


class Table(NamedTuple):
    title: str
    columns: Sequence[str]
    # The first cell of each names its row.
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    charts: Sequence[Chart | None] = ()
    # Whether the rows wait behind a tap, because the charts say the same.
    is_folded: bool = False

    @property
    def is_empty(self) -> bool:
        return not (any(self.charts) if self.is_folded else self.rows)

    def shown_rows(self) -> list[tuple[str, list[str]]]:
        return [(shown(first), [shown(cell) for cell in rest]) for first, *rest in self.rows]

    def csv_lines(self) -> Iterator[str]:
        # Without the byte order mark, Excel reads UTF-8 as the local code page.
        yield "\ufeff" + csv_line(self.columns)
        for row in self.rows:
            yield csv_line(round(cell, 2) if isinstance(cell, float) else cell for cell in row)


def shown(cell: Cell) -> str:
    if cell is None or isinstance(cell, str):
        return cell or "–"
    return f"{cell:,.2f}" if isinstance(cell, float) else f"{cell:,}"


def percent(part: float, whole: float) -> float | None:
    return 100 * part / whole if whole else None

"""A table of results, and how it is written as CSV and as LaTeX."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from roleplay.exchange.csv_file import csv_line

LATEX_ESCAPES = str.maketrans(
    {sign: rf"\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # After a row's \\, these would be its options.
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


@dataclass(frozen=True)
class Figure:
    value: float | None
    digits: int = 2
    count: int | None = None
    interval: tuple[float, float] | None = None
    # The letters of the rows that it is significantly better than.
    marks: str = ""
    is_best: bool = False

    @property
    def text(self) -> str:
        return "-" if self.value is None else f"{self.value:.{self.digits}f}"

    @property
    def margin(self) -> str:
        low, high = self.interval or (0, 0)
        return f"{(high - low) / 2:.{self.digits}f}" if self.interval else ""


@dataclass(frozen=True)
class Column:
    name: str
    # A heading over neighbouring columns.
    group: str = ""
    # Holds sentences, and so wraps.
    is_wide: bool = False


Cell = str | Figure


@dataclass(frozen=True)
class Table:
    # In addresses and file names.
    name: str
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Cell]]
    notes: Sequence[str] = ()

    @property
    def groups(self) -> list[tuple[str, int]]:
        """Each heading, and how many columns it spans."""
        groups = [column.group for column in self.columns]
        return [(name, len(list(run))) for name, run in groupby(groups)] if any(groups) else []


def csv_file(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff"
    yield from map(csv_line, rows)


def csv_cells(column: Column, cell: Cell) -> dict[str, object]:
    name = f"{column.group} {column.name}".strip()
    if isinstance(cell, str):
        return {name: cell}
    if cell.count is None:
        return {name: cell.value}
    low, high = cell.interval or (None, None)
    details = {"low": low, "high": high, "n": cell.count, "marks": cell.marks}
    return {name: cell.value} | {f"{name} {part}": value for part, value in details.items()}


def as_csv(table: Table) -> Iterator[str]:
    """Unrounded, with columns of their own for a mean's interval, count and marks."""
    records = [
        {
            name: value
            for column, cell in zip(table.columns, row, strict=True)
            for name, value in csv_cells(column, cell).items()
        }
        for row in table.rows
    ]
    header = list(records[0]) if records else [column.name for column in table.columns]
    return csv_file([header, *([record.get(name) for name in header] for record in records)])


def latex_text(text: str) -> str:
    """On one line, since a blank one would end the paragraph inside a cell."""
    printable = "".join(c if c.isprintable() else " " for c in text)
    return " ".join(printable.split()).translate(LATEX_ESCAPES)


def latex_cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return latex_text(cell)
    number = rf"\textbf{{{cell.text}}}" if cell.is_best else cell.text
    marks = f"$^{{{cell.marks}}}$" if cell.marks else ""
    return number + marks + (rf" {{\scriptsize$\pm${cell.margin}}}" if cell.margin else "")


def latex_row(cells: Iterable[str]) -> str:
    return " & ".join(cells) + r" \\"


def as_latex(table: Table) -> str:
    """Needs no package."""
    layout = "".join("p{0.4\\linewidth}" if column.is_wide else "l" for column in table.columns)
    groups = [rf"\multicolumn{{{span}}}{{c}}{{{latex_text(name)}}}" for name, span in table.groups]
    caption = " ".join([f"{table.title}.", *table.notes]) if table.notes else table.title
    lines = [
        r"\begin{table*}",
        r"\centering\small",
        rf"\begin{{tabular}}{{{layout}}}",
        r"\hline",
        *([latex_row(groups)] if groups else []),
        latex_row(latex_text(column.name) for column in table.columns),
        r"\hline",
        *(latex_row(map(latex_cell, row)) for row in table.rows),
        r"\hline",
        r"\end{tabular}",
        rf"\caption{{{latex_text(caption)}}}",
        r"\end{table*}",
    ]
    return "\n".join(lines) + "\n"

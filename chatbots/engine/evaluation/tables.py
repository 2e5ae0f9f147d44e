"""Figures as aligned text."""

from collections.abc import Sequence


def mean(values: Sequence[float], form: str = ".1%") -> str:
    return format(sum(values) / len(values), form) if values else "-"


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows
    )

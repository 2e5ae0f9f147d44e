"""Charts as SVG paths in a box of 100 by 100, which the page stretches. Labels stay HTML."""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Literal, NamedTuple

Shape = Literal["bars", "line"]


class Series(NamedTuple):
    name: str
    path: str


class Chart(NamedTuple):
    title: str
    shape: Shape
    series: list[Series]
    # The labels of the vertical axis from the top down, and of the horizontal one's ends.
    ticks: list[str]
    first: str
    last: str


def round_top(highest: float) -> int:
    """A round number at or above the values, whose half is whole."""
    tops = (factor * 10**power for power in count() for factor in (2, 4, 6, 8, 10, 12, 16))
    return int(next(top for top in tops if top >= highest))


def bars(heights: Sequence[float]) -> str:
    slot = 100 / max(len(heights), 1)
    return "".join(
        f"M{(at + 0.12) * slot:.2f} 100v{-height:.2f}h{0.76 * slot:.2f}V100z"
        for at, height in enumerate(heights)
        if height
    )


def line(heights: Sequence[float]) -> str:
    step = 100 / max(len(heights) - 1, 1)
    return "M" + "L".join(f"{at * step:.2f} {100 - h:.2f}" for at, h in enumerate(heights))


def chart(
    title: str,
    shape: Shape,
    labels: Sequence[object],
    values: Mapping[str, Sequence[float]],
    top: int | None = None,
) -> Chart | None:
    """Later series are drawn over earlier ones. None when there is nothing to draw."""
    if not (highest := max((value for each in values.values() for value in each), default=0)):
        return None
    top = top or round_top(highest)
    draw = bars if shape == "bars" else line
    series = [
        Series(name, draw([100 * value / top for value in each])) for name, each in values.items()
    ]
    ticks = [f"{tick:,}" for tick in (top, top // 2, 0)]
    return Chart(title, shape, series, ticks, str(labels[0]), str(labels[-1]))

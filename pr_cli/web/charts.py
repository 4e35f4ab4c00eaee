"""The geometry of a line chart, which a template then draws as SVG.

Coordinates run from 0 to 1, as shares of the chart's width and height, from its top left corner.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

_MAX_TICKS = 8
_LABEL_GAP = 0.09  # the least distance between two labels, as a share of the chart's height


class Series(NamedTuple):
    """One line of a chart: its `points` as (x, y), and the y at which its label goes."""

    points: list[tuple[float, float]]
    label_at: float


class Chart(NamedTuple):
    """A chart with one of `lines` for each seat. `levels` has each grid line's y and value."""

    lines: list[Series]
    levels: list[tuple[float, int]]


def _tick_step(span: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20, ... that divides `span` into few enough ticks."""
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span < step * _MAX_TICKS)


def ticks(low: int, high: int) -> list[int]:
    """Return a few evenly spaced round numbers from `low` to `high`, to label an axis with."""
    step = _tick_step(high - low)
    return list(range(low + -low % step, high + 1, step))


def line_chart(
    samples: Sequence[tuple[float, Sequence[float]]], highest: float, lowest: float = 0
) -> Chart:
    """Return the chart of `samples`, each of which is an x and the value there for every seat.

    The vertical axis runs from 0, or lower if `lowest` or a value is negative, to `highest`. Both
    ends are rounded outwards. No value may be above `highest`.
    """
    low, high = (
        floor(min(0, lowest, *(min(values) for _, values in samples))),
        max(0, ceil(highest)),
    )
    step = _tick_step(high - low)
    bottom, top = low - low % step, max(1, high + -high % step)
    seats = range(len(samples[0][1]))
    lines = [
        [(x, (top - values[seat]) / (top - bottom)) for x, values in samples] for seat in seats
    ]
    labels = _moved_apart([points[-1][1] for points in lines])
    levels = [((top - tick) / (top - bottom), tick) for tick in range(bottom, top + 1, step)]
    return Chart(list(map(Series, lines, labels)), levels)


def _moved_apart(heights: list[float]) -> list[float]:
    """Return the labels' `heights`, moved so that none overlap and all stay in the chart.

    The labels keep their order from top to bottom.
    """
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved = heights[:]
    free = 0.0
    for rank, label in enumerate(order):
        room_below = _LABEL_GAP * (len(order) - 1 - rank)
        moved[label] = min(max(heights[label], free), 1 - room_below)
        free = moved[label] + _LABEL_GAP
    return moved

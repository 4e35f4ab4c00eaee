"""Where things go in a line chart. Places are shares of its width and height, from the top left."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil, floor
from typing import NamedTuple

_MOST_TICKS = 8
_LABEL_GAP = 0.09


class Series(NamedTuple):
    points: list[tuple[float, float]]
    label_at: float


class Chart(NamedTuple):
    """A line for each seat, and the values to write beside the vertical axis."""

    lines: list[Series]
    levels: list[tuple[float, int]]


def _step(span: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span < step * _MOST_TICKS)


def ticks(low: int, high: int) -> list[int]:
    """A few round numbers within the range."""
    step = _step(high - low)
    return list(range(low + -low % step, high + 1, step))


def line_chart(samples: Sequence[tuple[float, Sequence[float]]], highest: float) -> Chart:
    """Each sample is a place along the chart and the values there by seat, none above `highest`.

    The axis begins at 0, or lower if a value is.
    """
    low, high = floor(min(0, *(min(values) for _, values in samples))), max(0, ceil(highest))
    step = _step(high - low)
    bottom, top = low - low % step, max(1, high + -high % step)
    seats = range(len(samples[0][1]))
    lines = [
        [(x, (top - values[seat]) / (top - bottom)) for x, values in samples] for seat in seats
    ]
    labels = _moved_apart([points[-1][1] for points in lines])
    levels = [((top - tick) / (top - bottom), tick) for tick in range(bottom, top + 1, step)]
    return Chart(list(map(Series, lines, labels)), levels)


def _moved_apart(heights: list[float]) -> list[float]:
    """Labels keep their order and stay in the chart, but none covers another."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    moved = heights[:]
    free = 0.0
    for rank, label in enumerate(order):
        room_below = _LABEL_GAP * (len(order) - 1 - rank)
        moved[label] = min(max(heights[label], free), 1 - room_below)
        free = moved[label] + _LABEL_GAP
    return moved

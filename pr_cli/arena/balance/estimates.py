"""Rates, means and their changes, with 95% intervals. The deal is the unit of chance."""

from collections.abc import Sequence
from math import fsum, hypot, inf, sqrt
from operator import mul
from typing import Final, NamedTuple

from pr_cli.arena.stats.intervals import WIN, WinRate, Z
from pr_cli.arena.stats.win_difference import margin_of_difference

# Chosen by simulation: see scripts/simulate_balance.py.
_FEWEST_DEALS_FOR_A_MEAN: Final = 10
_UNSEEN_OUTLIER: Final = 5.0  # points or rounds from the mean
_UNRELATED_DEALS: Final = 4

Sample = Sequence[tuple[float, int]]
"""By deal: a total, and how many things it is the total of, which may be none."""


class Measurement(NamedTuple):
    """It has no interval if the deals are too few. `errors` is each deal's pull on the value."""

    value: float
    interval: tuple[float, float] | None
    errors: Sequence[float] = ()


def rate(sample: Sample) -> Measurement | None:
    """The totals count seats, or their shares of a win. None if the sample has no seat."""
    wins = WinRate()
    for total, seats in sample:
        if seats:
            wins.add_deal(round(total * WIN), seats)
    if not wins.deals:
        return None
    return Measurement(wins.rate, wins.interval(), _errors(sample, wins.rate))


def mean(sample: Sample, least: float = -inf) -> Measurement | None:
    """Student's interval, with room for one outlier that the sample may have missed."""
    counts = [count for _, count in sample if count]
    if not counts:
        return None
    value, deals = fsum([total for total, _ in sample]) / sum(counts), len(counts)
    if deals < _FEWEST_DEALS_FOR_A_MEAN:
        return Measurement(value, None)
    errors = _errors(sample, value)
    half = margin([*errors, _UNSEEN_OUTLIER / deals], deals)
    return Measurement(value, (max(least, value - half), value + half), errors)


def change(before: Measurement | None, after: Measurement | None) -> Measurement | None:
    """Newcombe's paired interval, for two estimates from the same deals in the same order."""
    if before is None or after is None:
        return None
    value = after.value - before.value
    if before.interval is None or after.interval is None:
        return Measurement(value, None)
    correlation = _correlation(before.errors, after.errors)
    (before_low, before_high), (after_low, after_high) = before.interval, after.interval
    below = margin_of_difference(after.value - after_low, before_high - before.value, correlation)
    above = margin_of_difference(after_high - after.value, before.value - before_low, correlation)
    return Measurement(value, (value - below, value + above))


def margin(errors: Sequence[float], deals: int, z: float = Z) -> float:
    """So many standard errors, widened by the first terms of Student's t."""
    freedom = deals - 1
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return t * hypot(*errors) * sqrt(deals / freedom)


def _errors(sample: Sample, value: float) -> list[float]:
    size = sum([count for _, count in sample])
    return [(total - value * count) / size for total, count in sample]


def _correlation(one: Sequence[float], other: Sequence[float]) -> float:
    """Deals can go alike under both rules by luck, so a few that do not are always assumed."""
    products = list(map(mul, one, other))
    if not any(products):
        return 0.0
    # Where an event is rare, only the few deals that have it say anything.
    deals = fsum(map(abs, products)) ** 2 / fsum(map(mul, products, products))
    seen: float = fsum(products) / (hypot(*one) * hypot(*other))
    return seen * deals / (deals + _UNRELATED_DEALS)

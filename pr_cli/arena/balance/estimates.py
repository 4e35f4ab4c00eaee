"""Rates, means and their changes, with 95% confidence intervals.

A *deal* is the games that are played from one seed. The observations of one deal are correlated, so
every estimate is a ratio estimator over a cluster sample, with the deal as the cluster. Rates get
Wilson's interval, means Student's t interval, and changes Newcombe's interval for paired samples.
"""

from collections.abc import Sequence
from math import fsum, hypot, inf, sqrt
from operator import mul
from typing import Final, NamedTuple

from pr_cli.arena.stats.intervals import WIN, WinRate, Z
from pr_cli.arena.stats.win_difference import margin_of_difference

# These were chosen by simulation: see scripts/simulate_balance.py.
_MIN_DEALS_FOR_A_MEAN: Final = 10
_UNSEEN_OUTLIER: Final = 5.0  # points or rounds from the mean
_UNCORRELATED_PRIOR_DEALS: Final = 4

Sample = Sequence[tuple[float, int]]
"""For each deal, the sum of its observations and their number, which may be 0."""


class Measurement(NamedTuple):
    """An estimate, with its 95% interval unless there are too few deals for one.

    `errors` has each deal's influence on `value`: its residual divided by the number of
    observations. They give the standard error, and the correlation with another estimate from the
    same deals.
    """

    value: float
    interval: tuple[float, float] | None
    errors: Sequence[float] = ()


def rate(sample: Sample) -> Measurement | None:
    """Return the rate of successes in `sample`, or None if it has no observation.

    Each observation is one seat in a game. A shared win may count as a fraction of a success.
    """
    wins = WinRate()
    for total, seats in sample:
        if seats:
            wins.add_deal(round(total * WIN), seats)
    if not wins.deals:
        return None
    return Measurement(wins.rate, wins.interval(), _errors(sample, wins.rate))


def mean(sample: Sample, least: float = -inf) -> Measurement | None:
    """Return the mean of `sample`, or None if it has no observation.

    With fewer than `_MIN_DEALS_FOR_A_MEAN` deals there is no interval. Otherwise it is widened by
    one imagined outlier that the sample may have missed, and does not go below `least`.
    """
    counts = [count for _, count in sample if count]
    if not counts:
        return None
    value, deals = fsum([total for total, _ in sample]) / sum(counts), len(counts)
    if deals < _MIN_DEALS_FOR_A_MEAN:
        return Measurement(value, None)
    errors = _errors(sample, value)
    half = margin([*errors, _UNSEEN_OUTLIER / deals], deals)
    return Measurement(value, (max(least, value - half), value + half), errors)


def change(before: Measurement | None, after: Measurement | None) -> Measurement | None:
    """Return `after` minus `before`, or None if either is None.

    Both must be estimated from the same deals, in the same order.
    """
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
    """Return the margin of error of an estimate from `deals` deals, given its `errors`.

    `errors` are as in a `Measurement`. `z` is the normal quantile. The first terms of the
    Cornish-Fisher expansion turn it into that of Student's t.
    """
    freedom = deals - 1
    t = z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return t * hypot(*errors) * sqrt(deals / freedom)


def _errors(sample: Sample, value: float) -> list[float]:
    """Return the influence of each deal of `sample` on the estimate `value`."""
    size = sum([count for _, count in sample])
    return [(total - value * count) / size for total, count in sample]


def _correlation(one: Sequence[float], other: Sequence[float]) -> float:
    """Return the correlation of the influences `one` and `other`, shrunk towards 0.

    A few deals can go alike under both sets of rules by luck, which would make the interval too
    narrow.
    """
    products = list(map(mul, one, other))
    if not any(products):
        return 0.0
    # Where an event is rare, only the few deals that have it say anything.
    deals = fsum(map(abs, products)) ** 2 / fsum(map(mul, products, products))
    seen: float = fsum(products) / (hypot(*one) * hypot(*other))
    return seen * deals / (deals + _UNCORRELATED_PRIOR_DEALS)

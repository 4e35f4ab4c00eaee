"""The 95% confidence interval of the difference between two bots' win rates.

The rates are not independent, since at one table one bot's win is the other's loss. The method is
Newcombe's interval for paired proportions, also known as MOVER or square-and-add. It combines the
two rates' own Wilson intervals with their correlation, which is estimated from a sample of deals.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Final, NamedTuple

from pr_cli.arena.stats.deals import DealFinishes

_PRIOR_DEALS: Final = 2  # the weight of the worst case in the estimate of the correlation


class BotWinRate(NamedTuple):
    """A bot's win rate, with the ends of its 95% interval."""

    name: str
    rate: float
    low: float
    high: float


def win_difference(
    first: BotWinRate, second: BotWinRate, sample: Sequence[DealFinishes]
) -> tuple[float, float]:
    """Return the 95% interval of the rate `first` minus `second`, given a `sample` of deals."""
    correlation = _correlation(first, second, sample)
    lead = first.rate - second.rate
    return (
        lead - margin_of_difference(first.rate - first.low, second.high - second.rate, correlation),
        lead + margin_of_difference(first.high - first.rate, second.rate - second.low, correlation),
    )


def margin_of_difference(one: float, other: float, correlation: float) -> float:
    """Return the margin of error of the difference of two estimates that have `correlation`.

    `one` and `other` are the estimates' own margins, taken on the sides that move the difference
    the same way: the lower margin of one and the upper margin of the other.
    """
    return sqrt(max(0.0, one**2 + other**2 - 2 * correlation * one * other))


def _correlation(first: BotWinRate, second: BotWinRate, sample: Sequence[DealFinishes]) -> float:
    """Return the correlation of the wins of `first` and `second` over the deals in `sample`.

    It is shrunk towards the worst case, in which one bot gains exactly what the other loses
    wherever they meet.
    """
    first_seats, first_residuals = _seats_and_residuals(first, sample)
    second_seats, second_residuals = _seats_and_residuals(second, sample)
    worst = -(_cosine(first_seats, second_seats) or 0.0)
    seen = _cosine(first_residuals, second_residuals)
    if seen is None:
        return worst
    shared = sum(bool(one and other) for one, other in zip(first_seats, second_seats, strict=True))
    return (shared * seen + _PRIOR_DEALS * worst) / (shared + _PRIOR_DEALS)


def _seats_and_residuals(
    bot: BotWinRate, sample: Iterable[DealFinishes]
) -> tuple[list[float], list[float]]:
    """Return two lists with an entry for each deal of `sample`: seats, and residuals.

    The first counts the seats that `bot` had. The second has its wins minus those that its overall
    rate predicts.
    """
    seats, residuals = [], []
    for deal in sample:
        sat = won = 0.0
        for (names, ranks), times in deal:
            own = [rank for name, rank in zip(names, ranks, strict=True) if name == bot.name]
            sat += times * len(own)
            won += times * own.count(1) / max(1, ranks.count(1))
        seats.append(sat)
        residuals.append(round(won - bot.rate * sat, 9))
    return seats, residuals


def _cosine(one: Sequence[float], other: Sequence[float]) -> float | None:
    """Return the cosine similarity of `one` and `other`, or None if either is all zeros."""
    scale = sqrt(sum(a * a for a in one) * sum(b * b for b in other))
    return sum(a * b for a, b in zip(one, other, strict=True)) / scale if scale else None

"""The 95% interval of the difference of two win rates. One bot's win is the other's loss."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Final, NamedTuple

from pr_cli.arena.stats.deals import Deal

_CAUTIOUS_DEALS: Final = 2


class WinDifference(NamedTuple):
    """A bot's win rate, and its interval."""

    name: str
    rate: float
    low: float
    high: float


def win_difference(
    first: WinDifference, second: WinDifference, sample: Sequence[Deal]
) -> tuple[float, float]:
    """Newcombe's interval for paired rates, which is made of the two rates' own intervals."""
    correlation = _correlation(first, second, sample)
    lead = first.rate - second.rate
    return (
        lead - margin_of_difference(first.rate - first.low, second.high - second.rate, correlation),
        lead + margin_of_difference(first.high - first.rate, second.rate - second.low, correlation),
    )


def margin_of_difference(one: float, other: float, correlation: float) -> float:
    """From the margins of two estimates, on the sides that widen their difference the same way."""
    return sqrt(max(0.0, one**2 + other**2 - 2 * correlation * one * other))


def _correlation(first: WinDifference, second: WinDifference, sample: Sequence[Deal]) -> float:
    """Of their luck from deal to deal. Some deals of the worst kind are always assumed."""
    first_seats, first_luck = _seats_and_luck(first, sample)
    second_seats, second_luck = _seats_and_luck(second, sample)
    worst = -(_cosine(first_seats, second_seats) or 0.0)
    seen = _cosine(first_luck, second_luck)
    if seen is None:
        return worst
    shared = sum(bool(one and other) for one, other in zip(first_seats, second_seats, strict=True))
    return (shared * seen + _CAUTIOUS_DEALS * worst) / (shared + _CAUTIOUS_DEALS)


def _seats_and_luck(bot: WinDifference, sample: Iterable[Deal]) -> tuple[list[float], list[float]]:
    """By deal: the seats that it filled, and its wins less those that its rate would give."""
    seats, luck = [], []
    for deal in sample:
        sat = won = 0.0
        for (names, ranks), times in deal:
            own = [rank for name, rank in zip(names, ranks, strict=True) if name == bot.name]
            sat += times * len(own)
            won += times * own.count(1) / max(1, ranks.count(1))
        seats.append(sat)
        luck.append(round(won - bot.rate * sat, 9))
    return seats, luck


def _cosine(one: Sequence[float], other: Sequence[float]) -> float | None:
    """None if either is all zeros."""
    scale = sqrt(sum(a * a for a in one) * sum(b * b for b in other))
    return sum(a * b for a, b in zip(one, other, strict=True)) / scale if scale else None

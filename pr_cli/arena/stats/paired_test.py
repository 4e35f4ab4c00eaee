"""The statistics of `compare`: by how much does one bot win more than another, in paired games?

Each pair of games gives a difference in wins, from -1 to 1. The interval for its mean is a
*confidence sequence*: it contains the true mean at all times with a chance of 95%, so a run may
stop as soon as the interval allows a verdict.

It is made by betting, as in `sequential_test.py`. For each candidate mean, one gambler bets that
the differences lie above it and another that they lie below. A candidate is ruled out once either
has multiplied their wealth by 40, which by Ville's inequality befalls the true mean with a chance
of at most 2.5% a side. The stakes are fixed, so wealth depends only on how often each difference
has occurred, and can be worked out for any candidate afterwards.

The seats of a game may have different means. The bets stay fair as long as the interval is read
only when every seat has had the same number of pairs.
"""

from collections import Counter
from math import exp, fsum, inf, log, log1p, sqrt
from typing import Final, Literal

from pr_cli.arena.stats.sequential_test import ALPHA, STAKES

Verdict = Literal["better", "worse", "same", "undecided"]

_LOG_WEALTH_TO_RULE_OUT: Final = log(len(STAKES) / (ALPHA / 2))
_BISECTIONS: Final = 30
_PAIRS_AT_NARROWEST: Final = 500  # where the interval of `PairedMean` is closest to a fixed one's


class PairedWins:
    """The differences in wins of the pairs so far."""

    def __init__(self) -> None:
        self._differences: Counter[float] = Counter()

    def add(self, difference: float) -> None:
        self._differences[difference] += 1

    @property
    def mean(self) -> float:
        total = fsum(difference * n for difference, n in self._differences.items())
        return total / (self._differences.total() or 1)

    def verdict(self, margin: float) -> Verdict:
        """Return what the interval shows. It is "same" if all of it lies within `margin` of 0."""
        if self._is_beyond(0, side=1):
            return "better"
        if self._is_beyond(0, side=-1):
            return "worse"
        is_within = self._is_beyond(-margin, side=1) and self._is_beyond(margin, side=-1)
        return "same" if is_within else "undecided"

    def interval(self) -> tuple[float, float]:
        """Return the lowest and the highest mean that have not been ruled out."""
        return self._bound(side=1), self._bound(side=-1)

    def _bound(self, side: int) -> float:
        """Return the lower end of the interval if `side` is 1, and the upper end if it is -1."""
        outside, inside = float(-side), self.mean
        for _ in range(_BISECTIONS if outside != inside else 0):
            middle = (outside + inside) / 2
            outside, inside = (
                (middle, inside) if self._is_beyond(middle, side) else (outside, middle)
            )
        return outside

    def _is_beyond(self, candidate: float, side: int) -> bool:
        """Return whether the mean is shown to be above `candidate`, or below it if `side` is -1."""
        worst_loss = 1 + side * candidate
        gains = [(side * (x - candidate) / worst_loss, n) for x, n in self._differences.items()]
        logs = [fsum([n * log1p(stake * gain) for gain, n in gains]) for stake in STAKES]
        most = max(logs)
        return most + log(fsum([exp(each - most) for each in logs])) >= _LOG_WEALTH_TO_RULE_OUT


class PairedMean:
    """The mean of differences that have no bound, such as those in points, with a 95% interval.

    The interval is the normal-mixture confidence sequence of Robbins, with the sample's variance.
    So it too holds whenever the run stops, but only approximately.
    """

    def __init__(self) -> None:
        self._count = 0
        self._sum = self._sum_of_squares = 0.0

    def add(self, difference: float) -> None:
        self._count += 1
        self._sum += difference
        self._sum_of_squares += difference * difference

    @property
    def mean(self) -> float:
        return self._sum / (self._count or 1)

    def interval(self) -> tuple[float, float]:
        """Return the interval, which is infinite for fewer than two differences."""
        n = self._count
        if n < 2:
            return -inf, inf
        variance = max(0.0, self._sum_of_squares - n * self.mean**2) / (n - 1)
        # A prior of this many pairs makes the interval tightest at `_PAIRS_AT_NARROWEST`.
        prior = _PAIRS_AT_NARROWEST / (-2 * log(ALPHA) + log(1 - 2 * log(ALPHA)))
        radius = sqrt(variance * (n + prior) * log((n + prior) / (prior * ALPHA**2))) / n
        return self.mean - radius, self.mean + radius

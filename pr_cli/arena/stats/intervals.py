"""A win rate and its 95% confidence interval.

A *deal* is one seed, played from each rotation of the seats. Its games are correlated, so they are
treated as a cluster sample, with the deal as the cluster. The win rate is a ratio estimator, and
its interval is the Wilson score interval for an effective sample size.

That size depends on the *spread*: the variance of a bot's wins between deals, as a fraction of the
worst case, in which every deal is won or lost whole. For deals of one size, the effective sample
size is the number of deals divided by the spread. A few deals can look alike by luck, so a bot's
spread is shrunk towards the pooled spread of all the bots.
"""

from collections.abc import Iterable
from math import fsum, sqrt
from typing import Final

WIN: Final = 60
"""One win, as an integer that two to five winners can share exactly, so sums need no rounding."""

Z: Final = 1.959964
"""The normal quantile for a two-sided 95% interval."""

# These were chosen by simulation: see scripts/simulate_matches.py.
_PRIOR_DEALS: Final = 6  # the weight of the pooled spread in a bot's own
_WORST_CASE_PRIOR_DEALS: Final = 2  # the weight of a spread of 1 in the pooled spread
_SHIFT_TO_WORST_CASE: Final = 0.25  # the part of the way to 1 that the pooled spread is then moved


class WinRate:
    """One bot's wins per seat played. It keeps only sums, so its memory does not grow."""

    def __init__(self) -> None:
        self.deals = self._won = self._at_stake = 0
        self._won_squared = self._at_stake_squared = self._product = 0

    def add_deal(self, won: int, seats: int) -> None:
        """Count a deal in which the bot had `seats` seats over all its games.

        `won` is the bot's wins in the deal, in units of which one whole win has `WIN`.
        """
        at_stake = seats * WIN
        self.deals += 1
        self._won += won
        self._at_stake += at_stake
        self._won_squared += won * won
        self._at_stake_squared += at_stake * at_stake
        self._product += won * at_stake

    @property
    def rate(self) -> float:
        return self._won / self._at_stake

    def interval(self, usual: float = 1.0) -> tuple[float, float]:
        """Return the low and the high end of the 95% interval of the win rate.

        `usual` is the spread that the bot's own is shrunk towards: see `usual_spread`. The default
        is the worst case.
        """
        seen, evidence = self.spread()
        spread = min(1.0, (seen * evidence + usual * _PRIOR_DEALS) / (evidence + _PRIOR_DEALS))
        rate, games = self.rate, self._at_stake**2 / self._at_stake_squared / spread
        centre = rate + Z**2 / (2 * games)
        margin = Z * sqrt(rate * (1 - rate) / games + (Z / (2 * games)) ** 2)
        scale = 1 + Z**2 / games
        low, high = max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
        # Wilson's interval is too narrow after a single deal or game, so use the exact bounds.
        if self.deals == 1:
            low = min(low, 0.05)
        if self._at_stake == WIN:
            high = max(high, 0.95)
        return low, high

    def spread(self) -> tuple[float, float]:
        """Return the observed spread, and its weight as a number of deals.

        The module's docstring defines the spread. The weight is lower where wins or losses are
        rare, and 0 if there is nothing to estimate from.
        """
        rate = self.rate
        worst = rate * (1 - rate) * self._at_stake_squared
        if not worst or self.deals == 1:
            return 1.0, 0.0
        seen = self._won_squared - 2 * rate * self._product + rate**2 * self._at_stake_squared
        evidence = (self.deals - 1) * 4 * rate * (1 - rate)
        return seen / worst * self.deals / (self.deals - 1), evidence


def usual_spread(rates: Iterable[WinRate]) -> float:
    """Return the pooled spread of `rates`, the win rates of all the bots of a match.

    The module's docstring defines the spread. The result is moved part of the way to the worst
    case, because one bot may vary more than the rest.
    """
    spreads = [(1.0, _WORST_CASE_PRIOR_DEALS), *(rate.spread() for rate in rates)]
    mean = fsum(seen * deals for seen, deals in spreads) / fsum(deals for _, deals in spreads)
    return min(1.0, mean + _SHIFT_TO_WORST_CASE * (1 - mean))

"""A win rate and its 95% interval, from deals whose games are not independent."""

from collections.abc import Iterable
from math import fsum, sqrt
from typing import Final

WIN: Final = 60
"""One win, in units that two to five winners share exactly: sums of them ignore the order."""

Z: Final = 1.959964
"""Standard errors to each side of a 95% interval."""

# Chosen by simulation: see scripts/simulate_matches.py.
_USUAL_DEALS: Final = 6
_WORST_DEALS: Final = 2
_CAUTION: Final = 0.25


class WinRate:
    """Wins per seat played. It keeps sums only, however many deals it is given."""

    def __init__(self) -> None:
        self.deals = self._won = self._at_stake = 0
        self._won_squared = self._at_stake_squared = self._product = 0

    def add_deal(self, won: int, seats: int) -> None:
        """A bot played so many seats over the games of one deal, and won so many units of WIN."""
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
        """Wilson's interval, for the number of independent games that the deals are worth.

        A few deals can look alike by luck, so some of the `usual` spread are always assumed.
        """
        seen, evidence = self.spread()
        spread = min(1.0, (seen * evidence + usual * _USUAL_DEALS) / (evidence + _USUAL_DEALS))
        rate, games = self.rate, self._at_stake**2 / self._at_stake_squared / spread
        centre = rate + Z**2 / (2 * games)
        margin = Z * sqrt(rate * (1 - rate) / games + (Z / (2 * games)) ** 2)
        scale = 1 + Z**2 / games
        low, high = max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
        # Wilson's is too sure after one lucky deal or one unlucky game. These bounds are exact.
        if self.deals == 1:
            low = min(low, 0.05)
        if self._at_stake == WIN:
            high = max(high, 0.95)
        return low, high

    def spread(self) -> tuple[float, float]:
        """The variance between deals, as a share of the worst: that of deals won or lost whole.

        With it comes the number of deals that it rests on, less where wins or losses are rare.
        """
        rate = self.rate
        worst = rate * (1 - rate) * self._at_stake_squared
        if not worst or self.deals == 1:
            return 1.0, 0.0
        seen = self._won_squared - 2 * rate * self._product + rate**2 * self._at_stake_squared
        return seen / worst * self.deals / (self.deals - 1), (self.deals - 1) * 4 * rate * (
            1 - rate
        )


def usual_spread(rates: Iterable[WinRate]) -> float:
    """What a match's bots show together, moved towards the worst: one may be unlike the rest."""
    spreads = [(1.0, _WORST_DEALS), *(rate.spread() for rate in rates)]
    mean = fsum(seen * deals for seen, deals in spreads) / fsum(deals for _, deals in spreads)
    return min(1.0, mean + _CAUTION * (1 - mean))

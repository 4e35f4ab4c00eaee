"""A win rate and its 95% interval, from deals whose games are not independent."""

from math import sqrt
from typing import Final

WIN: Final = 60
"""One win, in units that two to five winners share exactly: sums of them ignore the order."""

_Z: Final = 1.959964
_CAUTIOUS_DEALS: Final = 2


class WinRate:
    """Wins per seat played. It keeps sums only, however many deals it is given."""

    def __init__(self) -> None:
        self._deals = self._won = self._at_stake = 0
        self._won_squared = self._at_stake_squared = self._product = 0

    def add_deal(self, won: int, seats: int) -> None:
        """A bot played so many seats over the games of one deal, and won so many units of WIN."""
        at_stake = seats * WIN
        self._deals += 1
        self._won += won
        self._at_stake += at_stake
        self._won_squared += won * won
        self._at_stake_squared += at_stake * at_stake
        self._product += won * at_stake

    @property
    def rate(self) -> float:
        return self._won / self._at_stake

    def interval(self) -> tuple[float, float]:
        """Wilson's interval, for the number of independent games that the deals are worth."""
        rate, games = self.rate, self._independent_games()
        centre = rate + _Z**2 / (2 * games)
        margin = _Z * sqrt(rate * (1 - rate) / games + (_Z / (2 * games)) ** 2)
        scale = 1 + _Z**2 / games
        return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)

    def _independent_games(self) -> float:
        """At worst a deal is won or lost whole and is worth one game; less spread is worth more.

        A few deals can look alike by luck, so some deals of the worst kind are always assumed.
        """
        rate = self.rate
        worst = rate * (1 - rate) * self._at_stake_squared
        seen = self._won_squared - 2 * rate * self._product + rate**2 * self._at_stake_squared
        spread = 1.0
        if worst:
            assumed = self._deals * seen / worst + _CAUTIOUS_DEALS
            spread = min(spread, assumed / (self._deals - 1 + _CAUTIOUS_DEALS))
        return self._at_stake**2 / self._at_stake_squared / spread

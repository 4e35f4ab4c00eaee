"""A sequential test of one bot against another, which may be looked at after every deal.

It is a betting martingale: each deal is a bet that the first bot wins more per seat than the
second, or less. Between equal bots the bets are fair, so the chance that they ever multiply their
wealth by 1/p is at most p (Ville's inequality). When they do, that is the verdict.
"""

from collections.abc import Sequence
from typing import Final, Literal

Verdict = Literal["better", "worse", "undecided"]

_FALSE_VERDICTS: Final = 0.05
# The parts of their wealth that the strategies stake: large ones find a wide gap soon, and small
# ones find a narrow gap at all.
_STAKES: Final = (0.95, 0.7, 0.45, 0.28, 0.16, 0.08, 0.04, 0.015)
# Each of the two verdicts may be the false one, so each gets half of the allowance.
_ENOUGH: Final = len(_STAKES) / (_FALSE_VERDICTS / 2)


class SequentialTest:
    """The evidence is the line-ups with both bots, each through all its rotations.

    That is one deal, or two where the seating repeats. A verdict, once given, stands.
    """

    def __init__(self, first: str, second: str) -> None:
        self.first = first
        self.second = second
        self.verdict: Verdict = "undecided"
        self._on_first = self._on_second = [1.0] * len(_STAKES)
        self._games = 0
        self._first_won = self._second_won = 0.0

    def add_game(self, names: Sequence[str], winners: Sequence[int]) -> None:
        """The next game of the schedule, with the names by seat."""
        for seat in winners:
            self._first_won += (names[seat] == self.first) / len(winners)
            self._second_won += (names[seat] == self.second) / len(winners)
        self._games += 1
        if self._games == len(names):
            self._settle_bets(names.count(self.first), names.count(self.second))
            self._games = 0
            self._first_won = self._second_won = 0.0

    def _settle_bets(self, first_seats: int, second_seats: int) -> None:
        if self.verdict != "undecided" or not (first_seats and second_seats):
            return
        lead = (self._first_won / first_seats - self._second_won / second_seats) / self._games
        # A bot with three seats wins at most a third per seat, so bets against it can be tripled.
        self._on_first = _paid(self._on_first, lead * second_seats)
        self._on_second = _paid(self._on_second, -lead * first_seats)
        if sum(self._on_first) >= _ENOUGH:
            self.verdict = "better"
        elif sum(self._on_second) >= _ENOUGH:
            self.verdict = "worse"


def _paid(wealths: list[float], gain: float) -> list[float]:
    """The strategies' wealth after a bet that returns `gain`, at least -1, for each coin staked."""
    return [wealth * (1 + stake * gain) for wealth, stake in zip(wealths, _STAKES, strict=True)]

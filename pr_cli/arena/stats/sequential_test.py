"""The sequential test behind `--until-decided`: does one bot win more per seat than another?

A fixed-sample test gives too many false verdicts if it is repeated after every deal. This one is
anytime-valid: it is a test martingale, also called testing by betting. An imaginary gambler bets on
each line-up that the first bot will win more than the second, and another gambler bets on the
opposite. Between equal bots the bets are fair, so by Ville's inequality the chance that a gambler
ever multiplies their wealth by 1/p is at most p. The verdict is given when one does. The best stake
depends on the unknown gap, so each gambler splits their wealth among several fixed-fraction
strategies.
"""

from collections.abc import Sequence
from typing import Final, Literal

Verdict = Literal["better", "worse", "undecided"]

ALPHA: Final = 0.05  # the greatest chance of a verdict between equal bots
# The fraction of its wealth that each strategy bets. Large stakes detect a wide gap quickly, and
# only small ones can detect a narrow gap.
STAKES: Final = (0.95, 0.7, 0.45, 0.28, 0.16, 0.08, 0.04, 0.015)
# Every strategy starts with a wealth of 1. The test is two-sided, so each side gets half of alpha.
_WEALTH_FOR_VERDICT: Final = len(STAKES) / (ALPHA / 2)


class SequentialTest:
    """The test of the bot `first` against the bot `second`.

    One observation is a line-up, the bots at one table, that includes both bots and is played once
    from each rotation of the seats. That is one deal, or several if a rotation repeats an earlier
    seating. `verdict` is about `first`, and does not change once it is "better" or "worse".
    """

    def __init__(self, first: str, second: str) -> None:
        self.first = first
        self.second = second
        self.verdict: Verdict = "undecided"
        self._on_first = self._on_second = [1.0] * len(STAKES)
        self._games = 0  # of the current line-up
        self._first_won = self._second_won = 0.0

    def add_game(self, names: Sequence[str], winners: Sequence[int]) -> None:
        """Count the next game of the schedule, with its `names` by seat and its winning seats."""
        for seat in winners:
            self._first_won += (names[seat] == self.first) / len(winners)
            self._second_won += (names[seat] == self.second) / len(winners)
        self._games += 1
        if self._games == len(names):
            self._settle_bets(names.count(self.first), names.count(self.second))
            self._games = 0
            self._first_won = self._second_won = 0.0

    def _settle_bets(self, first_seats: int, second_seats: int) -> None:
        """Pay out the bets on the line-up that has just ended, and give the verdict if it is due.

        The two bots had `first_seats` and `second_seats` seats in that line-up.
        """
        if self.verdict != "undecided" or not (first_seats and second_seats):
            return
        lead = (self._first_won / first_seats - self._second_won / second_seats) / self._games
        # A bot with three seats wins at most a third per seat, so bets against it can be tripled.
        self._on_first = _after_bet(self._on_first, lead * second_seats)
        self._on_second = _after_bet(self._on_second, -lead * first_seats)
        if sum(self._on_first) >= _WEALTH_FOR_VERDICT:
            self.verdict = "better"
        elif sum(self._on_second) >= _WEALTH_FOR_VERDICT:
            self.verdict = "worse"


def _after_bet(wealths: list[float], gain: float) -> list[float]:
    """Return the strategies' `wealths` after a bet that gains `gain` for each unit staked.

    `gain` is at least -1.
    """
    return [wealth * (1 + stake * gain) for wealth, stake in zip(wealths, STAKES, strict=True)]

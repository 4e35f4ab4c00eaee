"""Judging one choice: what it cost, and whether it was a mistake.

Each decision is searched, to find the best choice. If the seat chose otherwise, that alone is no
mistake, since a search is noisy and favours the choice that it picked. So both choices are played
out on several deals of the stack, and judged by fresh searches. Only a loss that is large and
consistent over those deals counts. No search sees the true order of the stack, so a seat is judged
only on what it could know.
"""

from collections import Counter
from statistics import fmean, stdev
from typing import NamedTuple

import attrs

from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import Move
from pr_cli.coach import advice
from pr_cli.coach.decisions import Decision
from pr_cli.coach.lines import line_of, play_choice
from pr_cli.coach.outlooks import Explanation, Prospects, contrasted, explanation
from pr_cli.coach.turning_points import Chances
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER
from pr_cli.core.tiles import redealt

DEFAULT_PLAYOUTS = 1_500 if COMPILED else 16
# A choice is a mistake if, on average over DEALS deals of the stack, it loses MIN_CHANCE_LOST of
# winning chance or MIN_POINTS_LOST of final margin. That average also has to be at least
# MIN_STANDARD_ERRORS times its standard error.
DEALS = 4
MIN_CHANCE_LOST = 0.03
MIN_POINTS_LOST = 1.5
MIN_STANDARD_ERRORS = 3.0

_MIN_CHANCE_FOR_POINTS = (
    0.005  # giving up points is no mistake if it gains this much chance or more
)
_LINE_BUDGET_DIVISOR = 4  # a search that extends a line gets the playouts divided by this


@attrs.frozen
class Mistake:
    """A choice that was worse than another.

    - `number` is the number of its first move in the log, counted from 1.
    - `played` and `better` are one move each, or in the mayor phase all the moves that place the
      seat's workers.
    - `lost` is the chance of winning that it gave up, and `points` is how much it lowered the
      seat's expected final lead over its best rival.
    - `why` compares what is expected to follow the two choices, where that has been worked out.
    """

    number: int
    round: int
    seat: int
    played: tuple[Move, ...]
    better: tuple[Move, ...]
    lost: float
    points: float
    why: Explanation | None = attrs.field(default=None, eq=False)

    @property
    def contrast(self) -> tuple[list[Move], list[Move]]:
        """Return the moves of `played` and those of `better`, without those that both have."""
        return contrasted(self.played, self.better)

    @property
    def lost_only_points(self) -> bool:
        """Whether the mistake cost hardly any winning chance, as in a game already won or lost."""
        return self.lost < MIN_CHANCE_LOST


def _prospects_after(decision: Decision, deal: int, budget: advice.Budget) -> Prospects:
    """Return the deciding seat's chance and margin after `decision`, by a search within `budget`.

    The stack of tiles is first shuffled with the seed `deal`.
    """
    state, seat = redealt(decision.before, seeded(deal)), decision.before.seat
    play_choice(state, decision.played)
    if state.step is GAME_OVER:
        return Prospects(advice.chances(state, budget)[seat], advice.margins(state, budget)[seat])
    tree = advice.search(state, budget, deal)
    best = tree.ranking()[0]
    return Prospects(advice.chances_after(tree, best)[seat], advice.margins_after(tree, best)[seat])


class _Comparison:
    """A comparison of the choice that was made with the `best` one, on several deals of the stack.

    Fresh searches judge both, since the search that picked `best` is biased towards it.
    """

    def __init__(self, decision: Decision, best: Decision, playouts: int) -> None:
        self._choices = best, decision
        self._playouts = playouts
        self._deals: list[list[Prospects]] = []

    def add_deal(self) -> None:
        """Judge both choices on one more deal of the stack, with half of the playouts each."""
        budget, deal = advice.Budget(max(1, self._playouts // 2)), len(self._deals) + 1
        self._deals.append([_prospects_after(choice, deal, budget) for choice in self._choices])

    @property
    def losses(self) -> list[float]:
        """Return, for each deal, how much chance of winning the choice that was made has lost."""
        return [could.chance - did.chance for could, did in self._deals]

    @property
    def points(self) -> list[float]:
        """Return, for each deal, how many points of margin the choice that was made has lost."""
        return [could.margin - did.margin for could, did in self._deals]

    def mistake(self, why: Explanation | None = None) -> Mistake:
        """Return the choice that was made as a `Mistake`, with its average costs and with `why`."""
        best, (number, before, played) = self._choices
        costs = max(0.0, fmean(self.losses)), fmean(self.points)
        moves = tuple(played), tuple(best.played)
        return Mistake(number, before.round, before.seat, *moves, *costs, why)

    def explanation(self) -> Explanation:
        """Return what is expected to follow each of the two choices, and how those lines differ."""
        budget = advice.Budget(max(1, self._playouts // _LINE_BUDGET_DIVISOR))
        better, other = [
            (Prospects(*map(fmean, zip(*found, strict=True))), line_of(before, moves, budget))
            for (_, before, moves), *found in zip(self._choices, *self._deals, strict=True)
        ]
        return explanation(better, other)


def _may_be_clear(losses: list[float], least: float) -> bool:
    """Return whether `losses`, one for each deal so far, may still add up to a clear mistake.

    After the last deal, their mean has to be at least `least`, and to stand out from the noise.
    Before that, it only has to reach a share of `least` in proportion to the deals made. That ends
    most comparisons early.
    """
    mean = fmean(losses)
    is_sure = len(losses) < DEALS or mean >= MIN_STANDARD_ERRORS * stdev(losses) / DEALS**0.5
    return mean >= least * len(losses) / DEALS and is_sure


def _clear_mistake(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    """Return `decision` as an explained mistake if it is clearly worse than `best`, else None."""
    if Counter(decision.played) == Counter(best.played):
        return None
    compared = _Comparison(decision, best, playouts)
    for _ in range(DEALS):
        compared.add_deal()
        in_points = (
            _may_be_clear(compared.points, MIN_POINTS_LOST)
            and fmean(compared.losses) > -_MIN_CHANCE_FOR_POINTS
        )
        if not in_points and not _may_be_clear(compared.losses, MIN_CHANCE_LOST):
            return None
    return compared.mistake(compared.explanation())


def shortfall(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    """Return `decision` as a mistake if it is much worse than `best`, and otherwise None.

    It has to lose at least `MIN_CHANCE_LOST` of winning chance. Unlike in the analysis of a game,
    the loss need not stand out from the noise, lost points do not count, and the mistake has no
    explanation.
    """
    if Counter(decision.played) == Counter(best.played):
        return None
    compared = _Comparison(decision, best, playouts)
    for _ in range(DEALS):
        compared.add_deal()
    mistake = compared.mistake()
    return None if mistake.lost_only_points else mistake


class Verdict(NamedTuple):
    """The coach's opinion of one choice.

    `chances` has every seat's chance before the choice, and `best` is the coach's own choice.
    `lost` is the chance of winning that the choice gave up. `mistake` is None if the choice is the
    best, or nearly as good.
    """

    chances: Chances
    best: tuple[Move, ...]
    lost: float
    mistake: Mistake | None


def verdict_on(decision: Decision, playouts: int = DEFAULT_PLAYOUTS) -> Verdict:
    """Return the verdict on the choice made in `decision`, from a search of `playouts`."""
    number, before, _ = decision
    tree = advice.search(before, advice.Budget(playouts))
    best = tree.ranking()[0]
    chances = Chances(number, before.round, tuple(advice.chances_after(tree, best)))
    better = decision._replace(played=advice.moves_of(tree, best))
    mistake = _clear_mistake(decision, better, playouts)
    return Verdict(chances, tuple(better.played), mistake.lost if mistake else 0.0, mistake)

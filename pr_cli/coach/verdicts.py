"""Judging one choice: what it cost, and whether it was a mistake.

The decision is searched, to find the best choice. If the seat chose otherwise, that alone is no
mistake, since a search is noisy and favours the choice that it picked. So fresh searches rate both
choices in several *trials*, each longer than the last and on another deal of the stack. Only a loss
that is large and holds up through all of them is a mistake. No search sees the true order of the
stack, so a seat is judged only on what it could know.
"""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import attrs

from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import CODES, Move
from pr_cli.coach import advice
from pr_cli.coach.advice import Prospects
from pr_cli.coach.decisions import Decision
from pr_cli.coach.reasons import Choice, Explanation, contrasted, explanation
from pr_cli.coach.turning_points import Chances
from pr_cli.core import flow
from pr_cli.core.rng import seeded
from pr_cli.core.state import State
from pr_cli.core.tiles import redealt

_USUAL_PLAYOUTS = 1_500
DEFAULT_PLAYOUTS = _USUAL_PLAYOUTS if COMPILED else 16
# A mistake loses at least this much winning chance, or this many points of final margin.
MIN_CHANCE_LOST = 0.03
MIN_POINTS_LOST = 1.5
_MIN_CHANCE_FOR_POINTS = 0.005  # giving up points is no mistake if it gains this much chance

# For each trial: its playouts for each choice, as a multiple of those of the first search, and the
# severity that the loss must have by then for the next trial to be made, or for a mistake.
# The last is well above 1, since a still longer search may find the loss to be a third smaller.
_TRIALS = ((0.25, 0.6), (1, 1.3), (5, 5 / 3))


def severity(lost: float, points: float) -> float:
    """Return how bad it is to lose the chance `lost` and `points`. The least mistake has 1."""
    in_points = points / MIN_POINTS_LOST if lost > -_MIN_CHANCE_FOR_POINTS else 0
    return max(lost / MIN_CHANCE_LOST, in_points, 0)


@attrs.frozen
class Mistake:
    """A choice that was worse than another.

    - `number` is the number of its first move in the log, counted from 1.
    - `played` and `better` are one move each, or in the mayor phase all the moves that place the
      seat's workers.
    - `lost` is the chance of winning that it gave up, and `points` is how much it lowered the
      seat's expected final lead over its best rival.
    - `why` gives the reasons, where they have been worked out.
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


class Verdict(NamedTuple):
    """The coach's opinion of one choice.

    `chances` has every seat's chance before the choice, and `best` is the coach's own choice.
    `lost` and `points` are the chance of winning and the final margin that the choice gave up.
    `mistake` is None if the choice is the best, or nearly as good.
    """

    chances: Chances
    best: tuple[Move, ...]
    lost: float = 0.0
    points: float = 0.0
    mistake: Mistake | None = None

    @property
    def accuracy(self) -> float:
        """A mark for the choice: 1 if it lost nothing, and half as much for each `severity`."""
        return float(0.5 ** severity(self.lost, self.points))


def _prospects_after(before: State, moves: Sequence[Move], deal: int, playouts: int) -> Prospects:
    """Return the deciding seat's prospects after `moves` in `before`, by a search of `playouts`.

    The stack of tiles is first shuffled with the seed `deal`.
    """
    state = redealt(before, seeded(deal))
    for move in moves:
        flow.apply(state, CODES[move], False)
    flow.advance(state)
    return advice.prospects(state, advice.Budget(playouts), deal)[before.seat]


class Comparison:
    """The trials that compare the choice made in `decision` with the choice `best`.

    Their searches are in proportion to `playouts`, and their deals are numbered from `first_deal`.
    """

    def __init__(
        self, decision: Decision, best: Sequence[Move], playouts: int, first_deal: int = 1
    ) -> None:
        self._decision = decision
        self._choices = tuple(best), tuple(decision.played)
        self._playouts = playouts
        self._first_deal = first_deal
        self._sizes: list[int] = []
        self._trials: list[list[Prospects]] = []

    def is_confirmed(self) -> bool:
        """Make the trials for as long as the loss holds up, and return whether it is a mistake."""
        for multiple, least in _TRIALS:
            self._add_trial(multiple)
            if severity(*self.cost()) < least:
                return False
        return True

    def make_all_trials(self) -> None:
        for multiple, _ in _TRIALS:
            self._add_trial(multiple)

    def _add_trial(self, multiple: float) -> None:
        """Rate both choices on a new deal, with `multiple` times the playouts each."""
        before, deal = self._decision.before, self._first_deal + len(self._trials)
        size = min(max(round(multiple * self._playouts), 1), advice.MAX_PLAYOUTS)
        self._sizes.append(size)
        self._trials.append([_prospects_after(before, each, deal, size) for each in self._choices])

    def choices(self) -> list[Choice]:
        """Return the best and the played choice, with their mean prospects over all playouts."""
        return [
            Choice(
                moves, Prospects(*[fmean(part, self._sizes) for part in zip(*found, strict=True)])
            )
            for moves, *found in zip(self._choices, *self._trials, strict=True)
        ]

    def cost(self) -> tuple[float, float]:
        """Return the chance and the margin that the played choice loses. Either may be negative."""
        could, did = (choice.prospects for choice in self.choices())
        return could.chance - did.chance, could.margin - did.margin

    def mistake(self, why: Explanation | None = None) -> Mistake:
        """Return the played choice as a `Mistake`, with its cost and with `why`."""
        (number, before, _), (best, played) = self._decision, self._choices
        lost, points = self.cost()
        return Mistake(number, before.round, before.seat, played, best, max(lost, 0.0), points, why)


def shortfall(decision: Decision, best: Decision, playouts: int) -> Mistake | None:
    """Return `decision` as a mistake if it is much worse than `best`, and otherwise None.

    It has to lose at least `MIN_CHANCE_LOST` of winning chance. Unlike in a verdict, only the
    average of the trials matters, lost points do not count, and the mistake has no explanation.
    """
    if Counter(decision.played) == Counter(best.played):
        return None
    compared = Comparison(decision, best.played, playouts)
    compared.make_all_trials()
    mistake = compared.mistake()
    return None if mistake.lost_only_points else mistake


def _is_hinted(decision: Decision, playouts: int) -> bool:
    """Return whether a hint would have advised the choice that was made in `decision`.

    With fewer than the usual `playouts`, the hint's search is made shorter in proportion.
    """
    size = advice.DEFAULT_PLAYOUTS * min(playouts, _USUAL_PLAYOUTS) // _USUAL_PLAYOUTS
    tree = advice.search(decision.before, advice.Budget(size))
    return Counter(advice.moves_of(tree, tree.ranking()[0])) == Counter(decision.played)


def verdict_on(decision: Decision, playouts: int = DEFAULT_PLAYOUTS) -> Verdict:
    """Return the verdict on the choice made in `decision`, from a search of `playouts`.

    The verdict depends only on the position and the choice. The choice that a hint advises is never
    a mistake.
    """
    number, before, played = decision
    tree = advice.search(before, advice.Budget(playouts))
    action = tree.ranking()[0]
    chances = Chances(number, before.round, tuple(advice.chances_after(tree, action)))
    best = tuple(advice.moves_of(tree, action))
    if Counter(played) == Counter(best):
        return Verdict(chances, best)
    compared, mistake = Comparison(decision, best, playouts), None
    if compared.is_confirmed():
        if _is_hinted(decision, playouts):
            return Verdict(chances, tuple(played))
        better, other = compared.choices()
        mistake = compared.mistake(explanation(before, better, other, playouts))
    lost, points = compared.cost()
    return Verdict(chances, best, max(lost, 0.0), max(points, 0.0), mistake)

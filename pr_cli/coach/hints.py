"""Hints: the best few choices at one decision, and why the best is preferred to another."""

from itertools import chain
from typing import NamedTuple

from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import Move
from pr_cli.coach import advice
from pr_cli.coach.lines import line_of
from pr_cli.coach.outlooks import Explanation, Outlook, Prospects, explanation, outlook
from pr_cli.coach.ranking import rated_actions

_MAX_CHOICES = 4
_LINE_BUDGET_DIVISOR = 8  # a search that extends a line gets the budget divided by this


class Hint(NamedTuple):
    """The coach's advice for one decision.

    `choices` has the best few, best first: each is one move, or all the moves that place the seat's
    workers, together with the seat's chance and margin after it. `expected` is what is likely to
    follow the best. `why` compares the best with one of the others, and is None if there is no
    other.
    """

    choices: list[tuple[list[Move], Prospects]]
    expected: Outlook
    why: Explanation | None


def hint_for(view: View, playouts: int | None = None, time: float | None = None) -> Hint:
    """Return a hint for the decision in `view`, by a search of `playouts` or `time` seconds.

    The search is the same as that of `rank_moves`. The hint holds nothing that is hidden from the
    view's seat.
    """
    state, seat, budget = view_with_chips(view), view.seat, advice.Budget(playouts, time)
    tree = advice.search(state, budget)
    rated = rated_actions(tree)
    actions = list(rated)[:_MAX_CHOICES]
    choices = [(advice.moves_of(tree, action), rated[action]) for action in actions]
    line_budget = advice.Budget(
        max(1, budget.playouts // _LINE_BUDGET_DIVISOR), time and time / _LINE_BUDGET_DIVISOR
    )
    lines = (
        (estimate, line_of(state, moves, line_budget, advice.line_after(tree, action), seat))
        for action, (moves, estimate) in zip(actions, choices, strict=True)
    )
    best = next(lines)
    reasons = (explanation(best, other) for other in lines)
    first = next(reasons, None)
    if first is None:
        return Hint(choices, outlook(*best), None)
    # The next best is often the same moves in another order, which explains nothing.
    informative = (why for why in chain([first], reasons) if why.shows_a_difference)
    why = next(informative, first)
    return Hint(choices, why.better, why)

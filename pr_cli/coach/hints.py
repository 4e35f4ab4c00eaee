"""The best few choices at one decision, and why the best is preferred to the next."""

from itertools import chain
from typing import NamedTuple

from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import Move
from pr_cli.coach import advice
from pr_cli.coach.lines import line_of
from pr_cli.coach.outlooks import Explanation, Outlook, Prospects, explanation, outlook
from pr_cli.coach.ranking import rated_actions

_CHOICES = 4
_SHARE_TO_GO_ON = 8  # each search that carries a line on has this fraction of the budget


class Hint(NamedTuple):
    """A choice is one move, or a whole placement.

    `why` compares the best with another, and is None if there is no other. `expected` is the
    best one's own line.
    """

    choices: list[tuple[list[Move], Prospects]]
    expected: Outlook
    why: Explanation | None


def hint_for(view: View, playouts: int | None = None, time: float | None = None) -> Hint:
    """The search is that of `rank_moves`. The lines hold only what the view's seat would see."""
    state, seat, budget = view_with_chips(view), view.seat, advice.Budget(playouts, time)
    tree = advice.search(state, budget)
    rated = rated_actions(tree)
    actions = list(rated)[:_CHOICES]
    choices = [(advice.moves_of(tree, action), rated[action]) for action in actions]
    onward = advice.Budget(
        max(1, budget.playouts // _SHARE_TO_GO_ON), time and time / _SHARE_TO_GO_ON
    )
    lines = (
        (estimate, line_of(state, moves, onward, advice.line_after(tree, action), seat))
        for action, (moves, estimate) in zip(actions, choices, strict=True)
    )
    best = next(lines)
    reasons = (explanation(best, other) for other in lines)
    first = next(reasons, None)
    if first is None:
        return Hint(choices, outlook(*best), None)
    # The next best is often the same moves in another order, which explains nothing.
    telling = (why for why in chain([first], reasons) if why.shows_a_difference)
    why = next(telling, first)
    return Hint(choices, why.better, why)

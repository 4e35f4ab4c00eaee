"""Opponents below the champion, who go wrong as people do: by habit, and by not looking far.

A level makes `greedy`'s move, a rule of thumb, unless a short search shows that it costs much.
"""

from typing import NamedTuple

from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import CODES, Move
from pr_cli.api.weights import shipped_weights
from pr_cli.coach import advice
from pr_cli.core.flow import make
from pr_cli.core.rng import seeded
from pr_cli.core.state import State
from pr_cli.core.tiles import redealt
from pr_cli.table.shorthands import expand

shipped_weights()  # With unusable ones the seat is refused, and does not forfeit a game.


class Level(NamedTuple):
    playouts: int
    unnoticed: float  # the points of final margin that a habit may cost

    def choose(self, view: View) -> list[Move]:
        state, budget = view_with_chips(view), advice.Budget(self.playouts)
        habit, best = expand(state.copy(), ["auto"]), advice.best_moves(view, budget)
        if habit == best:
            return habit
        loss = _margin_after(state, best, budget) - _margin_after(state, habit, budget)
        return best if loss > self.unnoticed else habit


def _margin_after(state: State, moves: list[Move], budget: advice.Budget) -> float:
    after = redealt(state, seeded(0))
    for move in expand(after, list(moves)):
        make(after, CODES[move])
    return advice.margins(after, budget)[state.seat]


EASY = Level(4, 2.6)
MEDIUM = Level(10, 0.8)
HARD = Level(40, 0.3)

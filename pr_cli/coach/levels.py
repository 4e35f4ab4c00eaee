"""The bots `easy`, `medium` and `hard`, which err as people do: by habit and short sight.

A level plays by habit, which is `greedy`'s rule of thumb, unless a short search shows that the
habit costs too much.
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

# Load the weights on import, so that unusable ones refuse the seat and do not cost it a game.
shipped_weights()


class Level(NamedTuple):
    """A strength of play, between that of `greedy` and that of the champion.

    Each search makes `playouts` playouts. The level keeps to `greedy`'s choice as long as that
    loses at most `unnoticed` points against the search's choice.
    """

    playouts: int
    unnoticed: float  # in points of final margin

    def choose(self, view: View) -> list[Move]:
        """Return the moves that this level makes at the decision in `view`.

        They are `greedy`'s, unless the search's choice is better by more than `unnoticed` points.
        """
        state, budget = view_with_chips(view), advice.Budget(self.playouts)
        habit, best = expand(state.copy(), ["auto"]), advice.best_moves(view, budget)
        if habit == best:
            return habit
        loss = _margin_after(state, best, budget) - _margin_after(state, habit, budget)
        return best if loss > self.unnoticed else habit


def _margin_after(state: State, moves: list[Move], budget: advice.Budget) -> float:
    """Return the deciding seat's expected lead over its best rival after `moves` in `state`."""
    after = redealt(state, seeded(0))
    for move in expand(after, list(moves)):
        make(after, CODES[move])
    return advice.margins(after, budget)[state.seat]


EASY = Level(4, 2.6)
MEDIUM = Level(10, 0.8)
HARD = Level(40, 0.3)

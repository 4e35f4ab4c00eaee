"""The strongest bot: a tree search guided by a network that learned from its own games.

Its search is compiled beside the core. Your own bot can use it through `pr_cli.rank_moves`.
"""

from pr_cli import Move, View
from pr_cli.coach import Budget, best_moves


class Bot:
    """`playouts` sets a fixed amount of search, so games repeat; `time` sets seconds a decision."""

    def __init__(self, playouts: int | None = None, time: float | None = None) -> None:
        self.budget = Budget(playouts, time)

    def choose(self, view: View) -> list[Move]:
        return best_moves(view, self.budget.within(view.time_left))

"""The strongest bot: a tree search guided by a network that learned from its own games.

Its search is compiled beside the core. Your own bot can use it through `pr_cli.rank_moves`.
"""

from pr_cli import Move, View
from pr_cli.coach import Budget
from pr_cli.coach.champion import USUAL_PLAYOUTS, Champion


class Bot:
    """Searches each decision for up to `playouts` playouts or `time` seconds, on `jobs` cores.

    Without a time limit, the same seed gives the same game.
    """

    def __init__(
        self, playouts: int | None = None, time: float | None = None, jobs: int = 1
    ) -> None:
        self.budget = Budget(playouts, time, USUAL_PLAYOUTS)
        self._champion = Champion(jobs)

    def choose(self, view: View) -> list[Move]:
        return self._champion.best_moves(view, self.budget.within(view.time_left))

"""The champion as a player, which keeps its search tree from one decision to the next."""

from typing import Any

from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import Move
from pr_cli.api.weights import shipped_weights
from pr_cli.coach import advice
from pr_cli.coach.kept_tree import KeptTree
from pr_cli.coach.shared_search import SearchWorkers
from pr_cli.util.fields import Field

MAX_JOBS = 64
# This is more than `advice.DEFAULT_PLAYOUTS`, since most of the champion's searches end early.
USUAL_PLAYOUTS = 11_000

# Load the weights on import, so that unusable ones refuse the seat and do not cost it a game.
shipped_weights()


class Champion:
    """One seat's search, which runs on `jobs` processes and reuses its last tree."""

    def __init__(self, jobs: int = 1) -> None:
        self._jobs = Field(jobs, "jobs").integer(1, MAX_JOBS, 1)
        self._workers = SearchWorkers(self._jobs - 1)
        self._kept = KeptTree()

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the kept tree but not the workers, which the copy starts anew."""
        return Champion, (self._jobs,), {"_kept": self._kept}

    def best_moves(self, view: View, budget: advice.Budget) -> list[Move]:
        """Search within `budget`, and return the best moves for the decision in `view`.

        The list has one move, except in the mayor phase, where it places all the seat's workers.
        """
        state = view_with_chips(view)
        search = advice.new_search(state, known=self._kept.known_of(state))
        if search.actions > 1:
            with self._workers.sharing(search) as run:
                advice.spend(budget, search, run, hasty=True)
            self._kept = KeptTree(search.tree)
        return advice.moves_of(search, search.ranking()[0])

"""The champion at a table: it keeps its tree from one decision to the next."""

from typing import Any

from pr_cli.ai.tree import Tree
from pr_cli.api.game import View, view_with_chips
from pr_cli.api.notation import Move
from pr_cli.api.position.writer import write_position
from pr_cli.coach import advice
from pr_cli.coach.shared_search import SearchWorkers
from pr_cli.core import mayor
from pr_cli.core.state import State
from pr_cli.util.fields import Field

MAX_JOBS = 64
# More than advice gets, since most of the champion's searches end early.
USUAL_PLAYOUTS = 11_000


class Champion:
    def __init__(self, jobs: int = 1) -> None:
        self._jobs = Field(jobs, "jobs").integer(1, MAX_JOBS, 1)
        self._workers = SearchWorkers(self._jobs - 1)
        self._tree: Tree | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return Champion, (self._jobs,)

    def best_moves(self, view: View, budget: advice.Budget) -> list[Move]:
        """The move to make, or in the mayor phase all the placements."""
        state, earlier, self._tree = view_with_chips(view), self._tree, None
        search = advice.new_search(state, known=_known_of(state, earlier))
        if search.actions > 1:
            with self._workers.sharing(search, budget.playouts) as run:
                advice.spend(budget, search, run, hasty=True)
            earlier = search.tree
        self._tree = earlier
        return advice.moves_of(search, search.ranking()[0])


def _known_of(state: State, tree: Tree | None) -> Tree | None:
    """What an earlier tree knows of this position. Its few plans for workers would not do."""
    if tree is None or state.step is mayor.STAFF:
        return None
    position = write_position(state, False)
    same = [
        branch.node
        for branch in tree.branches_like(state)
        if write_position(branch.state, False) == position
    ]
    return tree.from_node(max(same, key=tree.visits)) if same else None

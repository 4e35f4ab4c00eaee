"""The champion's search, in the names of the public API."""

import math
from collections.abc import Callable
from time import perf_counter

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.fixed_point import CERTAIN, POINT
from pr_cli.ai.forecast import chances_and_margins, result
from pr_cli.ai.network import Network
from pr_cli.ai.search import Search
from pr_cli.ai.tree import Tree
from pr_cli.api.game import View, view_with_chips
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import MOVES, Move
from pr_cli.api.weights import shipped_weights
from pr_cli.core.state import GAME_OVER, State
from pr_cli.util.fields import Field

DEFAULT_PLAYOUTS = 4_000
# A playout keeps a node of about half a kilobyte, so this is also the limit on memory.
MAX_PLAYOUTS = 200_000
# Between batches the search is back in Python, where the clock is read and Ctrl-C is heard.
_BATCH = 32 if COMPILED else 1
_SEED = 0
_LOOK_EVERY = 32  # playouts, whether a hasty search has had enough
_DECISIONS_AHEAD = 40  # that a clock is always made to last for
# How far the leaders' chances are raised, by player count: fitted on the seeds from 1000 to 4499.
_RAISE = {2: 0.7, 3: 0.45, 4: 0.55, 5: 0.65}


class Budget:
    """How much to search: so many playouts, so many seconds, or whichever ends first."""

    def __init__(
        self, playouts: int | None = None, time: float | None = None, usual: int | None = None
    ) -> None:
        default = (usual or DEFAULT_PLAYOUTS) if time is None else MAX_PLAYOUTS
        self.playouts = Field(playouts, "playouts").integer(1, MAX_PLAYOUTS, default)
        if time is not None and (type(time) not in (int, float) or not 0 < time < math.inf):
            Field(time, "time").expected("a number of seconds above 0")
        self.seconds = math.inf if time is None else time

    def within(self, time_left: float | None) -> "Budget":
        """This budget, cut to what one decision may take of a clock."""
        if time_left is None or not 0 < time_left / _DECISIONS_AHEAD < self.seconds:
            return self
        return Budget(self.playouts, time_left / _DECISIONS_AHEAD)


def new_search(state: State, seed: int = _SEED, known: Tree | None = None) -> Search:
    """One that is yet to be run."""
    return Search(state, Network(shipped_weights()), seed, known)


def run_batch(tree: Search, most: int, rate_all: bool = False) -> None:
    tree.run(min(_BATCH, most), rate_all)


def spend(budget: Budget, tree: Search, run: Callable[[int], None], hasty: bool) -> None:
    """Call `run` until the tree has the budget's playouts, or if `hasty` those that it needs.

    It is told how many are left, and makes some of them.
    """
    start, known = perf_counter(), int(tree.playouts)
    done = next_look = known
    left: float = budget.playouts - known
    while left > 0:
        if hasty and done >= next_look:
            if done * int(CERTAIN) >= (done + left) * int(tree.need()):
                return
            next_look = done + _LOOK_EVERY
        run(math.ceil(left))
        done, spent = int(tree.playouts), max(perf_counter() - start, 1e-9)
        left = min(budget.playouts - done, (budget.seconds - spent) * (done - known) / spent)


def search(state: State, budget: Budget, seed: int = _SEED, hasty: bool = False) -> Search:
    """A finished search. A hasty one only looks for the best action, and may stop early."""
    tree = new_search(state, seed)
    if not hasty or tree.actions > 1:
        spend(budget, tree, lambda most: run_batch(tree, most, not hasty), hasty)
    return tree


def _forecast(state: State, budget: Budget, seed: int) -> vec[i64]:
    if state.step is GAME_OVER:
        return result(state)
    tree = search(state, budget, seed)
    return tree.forecast_after(tree.ranking()[0])


def chances(state: State, budget: Budget, seed: int = _SEED) -> list[float]:
    """Each seat's chance of winning from this state on."""
    return _chances_in(_forecast(state, budget, seed))


def margins(state: State, budget: Budget, seed: int = _SEED) -> list[float]:
    """By how many points each seat's expected final score is above the best of its rivals'."""
    return _margins_in(_forecast(state, budget, seed))


def chances_after(tree: Search, action: int) -> list[float]:
    return _chances_in(tree.forecast_after(action))


def margins_after(tree: Search, action: int) -> list[float]:
    return _margins_in(tree.forecast_after(action))


def _chances_in(forecast: vec[i64]) -> list[float]:
    """As they are shown to people: the search's, with those of the leaders raised.

    The network learned from hurried games with some random moves, in which a lead is less safe than
    in real ones. scripts/calibrate.py checks the correction.
    """
    found, _ = chances_and_margins(list(forecast))
    weights = [chance / (int(CERTAIN) + 1 - chance) ** _RAISE[len(found)] for chance in found]
    return [weight / sum(weights) for weight in weights]


def _margins_in(forecast: vec[i64]) -> list[float]:
    _, found = chances_and_margins(list(forecast))
    return [margin / int(POINT) for margin in found]


def line_after(tree: Search, action: int) -> list[tuple[State, list[Move]]]:
    """The play that the search expects: each state in it, with the moves made there."""
    return [(state, [MOVES[move] for move in moves]) for state, moves in tree.line(action)]


def moves_of(tree: Search, action: int) -> list[Move]:
    return [MOVES[move] for move in tree.moves(action)]


def best_moves(view: View, budget: Budget) -> list[Move]:
    """The move to make, or in the mayor phase all the placements."""
    tree = search(view_with_chips(view), budget, hasty=True)
    return moves_of(tree, tree.ranking()[0])

"""Running the champion's search within a budget, and reading moves and chances off it."""

import math
from collections.abc import Callable
from time import perf_counter
from typing import NamedTuple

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
# Playouts in a batch. Only between batches do we read the clock, and can Python handle Ctrl-C.
_BATCH = 32 if COMPILED else 1
_SEED = 0
_PLAYOUTS_PER_CHECK = 32  # how often a hasty search checks whether it can stop
_DECISIONS_AHEAD = 40  # a decision may take the time that is left, divided by this
# By player count, how strongly `_chances_in` raises the leaders' chances. These were fitted on the
# games with the seeds from 1000 to 4499.
_CALIBRATION_EXPONENTS = {2: 0.7, 3: 0.45, 4: 0.55, 5: 0.65}


class Prospects(NamedTuple):
    """A seat's chance of winning, and by how many points it is expected to end ahead."""

    chance: float
    margin: float


class Budget:
    """The limits of a search, which ends when it reaches either `playouts` or `seconds`."""

    def __init__(
        self, playouts: int | None = None, time: float | None = None, usual: int | None = None
    ) -> None:
        """Limit a search to `playouts`, to `time` seconds, or to both.

        With neither, the limit is `usual` playouts, or `DEFAULT_PLAYOUTS` if that is None too.
        """
        default = (usual or DEFAULT_PLAYOUTS) if time is None else MAX_PLAYOUTS
        self.playouts = Field(playouts, "playouts").integer(1, MAX_PLAYOUTS, default)
        if time is not None and (type(time) not in (int, float) or not 0 < time < math.inf):
            Field(time, "time").expected("a number of seconds above 0")
        self.seconds = math.inf if time is None else time

    def within(self, time_left: float | None) -> "Budget":
        """Return this budget, cut to one decision's share of a bot's `time_left` seconds."""
        if time_left is None or not 0 < time_left / _DECISIONS_AHEAD < self.seconds:
            return self
        return Budget(self.playouts, time_left / _DECISIONS_AHEAD)


def new_network() -> Network:
    """Return the shipped network, for the use of one thread."""
    return Network(shipped_weights())


def new_search(state: State, seed: int = _SEED, known: Tree | None = None) -> Search:
    """Return a search of `state` that has not been run yet.

    `seed` seeds its random choices. If `known` is a tree for that state, the search extends it.
    """
    return Search(state, new_network(), seed, known)


def run_batch(tree: Search, most: int, rate_all: bool = False) -> None:
    """Run one batch of at most `most` playouts in the search `tree`.

    With `rate_all`, a share of the playouts goes to each action in turn, so that poor ones are
    rated too.
    """
    tree.run(min(_BATCH, most), rate_all)


def spend(budget: Budget, tree: Search, run: Callable[[int], None], hasty: bool) -> None:
    """Call `run` again and again, until the search `tree` has used up `budget`.

    `run` is told how many playouts are left, and makes some or all of them. Playouts that the tree
    had beforehand count towards the budget. If `hasty`, stop once the share of the budget that
    `Search.need` asks for is spent, which is small when the best action is clear.
    """
    start, known = perf_counter(), int(tree.playouts)
    done = next_check = known
    left: float = budget.playouts - known
    while left > 0:
        if hasty and done >= next_check:
            if done * int(CERTAIN) >= (done + left) * int(tree.need()):
                return
            next_check = done + _PLAYOUTS_PER_CHECK
        run(math.ceil(left))
        done, spent = int(tree.playouts), max(perf_counter() - start, 1e-9)
        left = min(budget.playouts - done, (budget.seconds - spent) * (done - known) / spent)


def search(state: State, budget: Budget, seed: int = _SEED, hasty: bool = False) -> Search:
    """Run a search of `state` within `budget`, and return it.

    Normally every action gets some playouts, so that each can be rated. A `hasty` search only looks
    for the best action: it may stop early, and makes no playout if there is only one action.
    """
    tree = new_search(state, seed)
    if not hasty or tree.actions > 1:
        spend(budget, tree, lambda most: run_batch(tree, most, not hasty), hasty)
    return tree


def _forecast(state: State, budget: Budget, seed: int) -> vec[i64]:
    """Search `state` within `budget`, and return the forecast after the best action.

    A forecast holds the seats' chances and margins, in the form of `ai/forecast.py`. If the game is
    over, the forecast is its actual result.
    """
    if state.step is GAME_OVER:
        return result(state)
    tree = search(state, budget, seed)
    return tree.forecast_after(tree.ranking()[0])


def chances(state: State, budget: Budget, seed: int = _SEED) -> list[float]:
    """Search `state` within `budget`, and return each seat's chance of winning."""
    return _chances_in(_forecast(state, budget, seed))


def prospects(state: State, budget: Budget, seed: int = _SEED) -> list[Prospects]:
    """Search `state` within `budget`, and return each seat's chance and margin."""
    forecast = _forecast(state, budget, seed)
    return list(map(Prospects, _chances_in(forecast), _margins_in(forecast)))


def chances_after(tree: Search, action: int) -> list[float]:
    """Return each seat's chance of winning after `action`, as the search `tree` found it."""
    return _chances_in(tree.forecast_after(action))


def margins_after(tree: Search, action: int) -> list[float]:
    """Return each seat's expected lead over its best rival after `action` of the search `tree`."""
    return _margins_in(tree.forecast_after(action))


def _chances_in(forecast: vec[i64]) -> list[float]:
    """Return each seat's chance in `forecast`, corrected for showing to people.

    The correction raises the leaders' chances. The network learned from hurried games with some
    random moves, in which a lead is less safe than in real ones. scripts/calibrate.py checks it.
    """
    found, _ = chances_and_margins(list(forecast))
    exponent = _CALIBRATION_EXPONENTS[len(found)]
    weights = [chance / (int(CERTAIN) + 1 - chance) ** exponent for chance in found]
    return [weight / sum(weights) for weight in weights]


def _margins_in(forecast: vec[i64]) -> list[float]:
    """Return each seat's expected lead over its best rival in `forecast`, in points."""
    _, found = chances_and_margins(list(forecast))
    return [margin / int(POINT) for margin in found]


def moves_of(tree: Search, action: int) -> list[Move]:
    """Return the moves that `action` stands for at the root of the search `tree`."""
    return [MOVES[move] for move in tree.moves(action)]


def best_moves(view: View, budget: Budget) -> list[Move]:
    """Search within `budget`, and return the best moves for the decision in `view`.

    The list has one move, except in the mayor phase, where it places all the seat's workers.
    """
    tree = search(view_with_chips(view), budget, hasty=True)
    return moves_of(tree, tree.ranking()[0])

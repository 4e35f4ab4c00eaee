"""The champion's search, in the names of the public API."""

import math
from time import perf_counter

from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.ai.network import Network
from pr_cli.ai.node import result
from pr_cli.ai.search import Search
from pr_cli.api.game import View, view_with_chips
from pr_cli.api.is_compiled import COMPILED
from pr_cli.api.notation import CODES, MOVES, Move
from pr_cli.coach.weights import shipped_weights
from pr_cli.core import flow
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt
from pr_cli.util.fields import Field

DEFAULT_PLAYOUTS = 4_000
# A playout keeps a node of a few kilobytes, so this is also the limit on memory.
MAX_PLAYOUTS = 200_000
# Between batches the search is back in Python, where the clock is read and Ctrl-C is heard.
_BATCH = 32 if COMPILED else 1
_SEED = 0
_DECISIONS_AHEAD = 40  # that a clock is always made to last for
_GLANCE = 16  # the playouts for a placement that the search passed over


class Budget:
    """How much to search: so many playouts, so many seconds, or whichever ends first."""

    def __init__(self, playouts: int | None = None, time: float | None = None) -> None:
        default = DEFAULT_PLAYOUTS if time is None else MAX_PLAYOUTS
        self.playouts = Field(playouts, "playouts").integer(1, MAX_PLAYOUTS, default)
        if time is not None and (type(time) not in (int, float) or not 0 < time < math.inf):
            Field(time, "time").expected("a number of seconds above 0")
        self.seconds = math.inf if time is None else time

    def within(self, time_left: float | None) -> "Budget":
        """This budget, cut to what one decision may take of a clock."""
        if time_left is None or not 0 < time_left / _DECISIONS_AHEAD < self.seconds:
            return self
        return Budget(self.playouts, time_left / _DECISIONS_AHEAD)


def search(state: State, budget: Budget, seed: int = _SEED, hasty: bool = False) -> Search:
    """A finished search. A hasty one only looks for the best action, and stops once it is sure."""
    start = perf_counter()
    tree = Search(state, Network(shipped_weights()), seed)
    if hasty and len(tree.root.actions) == 1:
        return tree
    done = 0
    while done < budget.playouts:
        batch = min(_BATCH, budget.playouts - done)
        tree.run(batch, not hasty)
        done += batch
        spent = perf_counter() - start
        left = min(budget.playouts - done, (budget.seconds - spent) * done / max(spent, 1e-9))
        if left <= 0 or (hasty and int(tree.lead()) > left):
            break
    return tree


def chances(state: State, budget: Budget, seed: int = _SEED) -> list[float]:
    """Each seat's chance of winning from this state on."""
    if state.step is GAME_OVER:
        return [int(share) / int(CERTAIN) for share in result(state)]
    tree = search(state, budget, seed)
    return chances_after(tree, tree.ranking()[0])


def chances_after(tree: Search, action: int) -> list[float]:
    """Each seat's chance as it is shown to people: the search's, to the power 1.5 and rescaled.

    The network learned from hurried games with some random moves, in which a lead is less safe than
    in real ones. scripts/calibrate.py checks the power.
    """
    weights = [chance * math.isqrt(chance * int(CERTAIN)) for chance in tree.chances_after(action)]
    return [weight / sum(weights) for weight in weights]


def moves_of(tree: Search, action: int) -> list[Move]:
    return [MOVES[move] for move in tree.root.moves(action)]


def best_moves(view: View, budget: Budget) -> list[Move]:
    """The move to make, or in the mayor phase all the placements."""
    tree = search(view_with_chips(view), budget, hasty=True)
    return moves_of(tree, tree.ranking()[0])


def rank_moves(
    view: View, playouts: int | None = None, time: float | None = None
) -> list[tuple[Move, float]]:
    """Each legal move with the seat's chance of winning after it, from 0 to 1, best first.

    The best move is the one searched most, and no later one is given a higher chance: that would
    rest on too few playouts. With no `time`, the same view always gives the same answer.
    """
    if not isinstance(view, View):
        raise TypeError("rank_moves takes a view, such as game.view(game.seat)")
    budget, state = Budget(playouts, time), view_with_chips(view)
    if not view.legal:
        return []
    tree = search(state, budget)
    ranked: dict[Move, float] = {}
    ceiling = 1.0
    for action in tree.ranking():
        if tree.root.action_visits[action] == 0:
            tree.visit(action)
        ceiling = min(ceiling, chances_after(tree, action)[view.seat])
        for move in moves_of(tree, action):
            ranked.setdefault(move, ceiling)
    # In the mayor phase some places may be in none of the plans that were searched.
    for move in view.legal:
        if move not in ranked:
            after = redealt(state, seeded(_SEED))
            flow.play(after, CODES[move])
            ranked[move] = min(ceiling, chances(after, Budget(_GLANCE))[view.seat])
    return sorted(ranked.items(), key=lambda pair: -pair[1])

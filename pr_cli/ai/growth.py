"""Growing the search tree by one playout at a time.

A *playout* walks down the tree until it reaches a position that has no node yet. It adds the node,
asks the network for a forecast, and counts that forecast at every node on the way. It does not play
the game to its end.

States are large, so only nodes with many visits keep theirs. Below those, a playout copies the last
kept state and makes the moves again. That must give the same position each time, so all shuffles
here are derived from the seed.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pr_cli.ai.actions import carry_out, drawn_plans, logit_of, moves_in, single_moves, slots_at
from pr_cli.ai.fixed_point import softmax
from pr_cli.ai.forecast import WORTHS, result
from pr_cli.ai.network import Network
from pr_cli.ai.tree import MAX_DEALS, NO_NODE, ROOT, Tree, action_in, deal_in, step_of
from pr_cli.core import mayor
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt

_VISITS_TO_KEEP_A_STATE: Final[i64] = 24
_PLANS_AT_ROOT: Final[i64] = 32
_PLANS_IN_TREE: Final[i64] = 5
_VISITS_PER_DEAL: Final[i64] = 64
_USUAL_DEPTH: Final[i64] = 32
_EMPTY: Final = vec[i64]()


class Growth:
    """The maker of playouts for one `tree`."""

    def __init__(self, tree: Tree, network: Network, seed: i64) -> None:
        """Prepare to grow `tree` with the forecasts of `network`.

        `seed` decides how the tiles are dealt, so one tree must always be grown with the same seed.
        """
        self.tree = tree
        self._network = network
        self._rng = seeded(seed)
        self._deals: i64 = self._rng.word()

    def add_root(self, state: State) -> None:
        """Add `state` as the root, with its stack reshuffled to hide the true order."""
        state = redealt(state, seeded(self._rng.word()))
        self._add(state, _EMPTY, False, _PLANS_AT_ROOT)
        self.tree.keep(ROOT, state)

    def draw_step(self, node: i64, action: i64) -> i64:
        """Return a step for `action` at `node`: the action together with a deal drawn at random.

        A *deal* is one shuffle of the stack (tree.py). An action that is untried or turns up no
        tiles always gets deal 0. For any other, the more often it has been tried, the more deals
        there are to draw from. The result may be a deal that has no node yet.
        """
        tree = self.tree
        child = tree.child(node, action)
        deal: i64 = 0
        if child != NO_NODE and tree.is_by_chance(child):
            deals = min(tree.visits_to(node, action) // _VISITS_PER_DEAL + 1, MAX_DEALS)
            drawn = self._rng.below(deals)
            while child != NO_NODE and deal < drawn:
                child = tree.twin(child)
                deal += 1
        return step_of(action, deal)

    def play_out(self, start: vec[i64]) -> tuple[vec[i64], vec[i64]]:
        """Make one playout whose first steps are `start`, and return its path and its forecast."""
        tree = self.tree
        path = extend(vec[i64](capacity=_USUAL_DEPTH), start)
        node, state, is_kept = ROOT, tree.branches[0].state, True
        depth: i64 = 0
        while tree.actions(node) > 0:
            if depth == len(path):
                path = append(path, self.draw_step(node, tree.select(node)))
            step = path[depth]
            child = tree.child_by(node, step)
            if child == NO_NODE:
                state = self._dealt(state, is_kept, deal_in(step))
                child, forecast = self._add_after(state, tree.members(node, action_in(step)))
                tree.learn(path, forecast, child)
                return path, forecast
            if branch := tree.branch(child):
                state, is_kept = branch.state, True
            else:
                state = self._dealt(state, is_kept, deal_in(step))
                carry_out(state, tree.moves_to(child))
                is_kept = tree.visits(child) >= _VISITS_TO_KEEP_A_STATE
                if is_kept:
                    tree.keep(child, state)
            node, depth = child, depth + 1
        forecast = result(state)
        tree.learn(path, forecast, NO_NODE)
        return path, forecast

    def _dealt(self, state: State, is_kept: bool, deal: i64) -> State:
        """Return a state to play on: `state` with the order of tiles that `deal` stands for.

        Deal 0 keeps the present order, and returns `state` itself unless it `is_kept` by the tree.
        The actions of a node all get the same deals, so that none looks better through luckier
        tiles.
        """
        if deal > 0:
            return redealt(state, seeded(self._deals + (deal << 8) + state.stack_size))
        return state.copy() if is_kept else state

    def _add_after(self, state: State, members: i64) -> tuple[i64, vec[i64]]:
        """Play an action on `state`, add a node for the result, and return it with its forecast.

        `members` is the action, as a bit set of indices into the decision's slots (actions.py).
        """
        tiles, words = state.stack_size, state.rng.counter
        moves = moves_in(state, members)
        carry_out(state, moves)
        # A reshuffle can leave the stack its old size, but it uses the generator.
        by_chance = state.stack_size != tiles or state.rng.counter != words
        return self._add(state, moves, by_chance, _PLANS_IN_TREE)

    def _add(
        self, state: State, moves: vec[i64], by_chance: bool, plans: i64
    ) -> tuple[i64, vec[i64]]:
        """Add a node for `state`, which `moves` led to, and return the node and its forecast.

        `by_chance` says that tiles were turned up on the way. If workers are to be placed, the node
        gets at most `plans` actions.
        """
        if state.step is GAME_OVER:
            return self.tree.add(_EMPTY, _EMPTY, moves, by_chance), result(state)
        slots = slots_at(state)
        logits = slots[:]
        forecast = self._network.evaluate(state, slots, logits)
        if state.step is mayor.STAFF:
            actions = drawn_plans(state, logits, plans, self._rng)
        else:
            actions = single_moves(state, slots)
        priors = vec[i64]([logit_of(action, logits) for action in actions])
        softmax(priors)
        node = self.tree.add(actions, priors, moves, by_chance)
        self.tree.first_visit(node, forecast, WORTHS * state.ruleset.players + state.seat)
        return node, forecast

"""One playout: down the tree to a position that is new, and its forecast back up.

Only the top of the tree keeps its states. Further down, a playout makes the moves.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pr_cli.ai.actions import carry_out, drawn_plans, logit_of, moves_in, single_moves, slots_at
from pr_cli.ai.fixed_point import softmax
from pr_cli.ai.forecast import WORTHS, result
from pr_cli.ai.network import Network
from pr_cli.ai.tree import MOST_DEALS, NO_NODE, ROOT, Tree, action_in, deal_in, step_of
from pr_cli.core import mayor
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt

_VISITS_TO_KEEP_A_STATE: Final[i64] = 24
_PLANS_AT_ROOT: Final[i64] = 24
_PLANS_IN_TREE: Final[i64] = 4
_VISITS_A_DEAL: Final[i64] = 64
_USUAL_DEPTH: Final[i64] = 32
_NOTHING: Final = vec[i64]()


class Growth:
    def __init__(self, tree: Tree, network: Network, seed: i64) -> None:
        """The seed settles each deal of the tiles, so one tree must always have the same."""
        self.tree = tree
        self._network = network
        self._rng = seeded(seed)
        self._deals: i64 = self._rng.word()

    def add_root(self, state: State) -> None:
        state = redealt(state, seeded(self._rng.word()))
        self._add(state, _NOTHING, False, _PLANS_AT_ROOT)
        self.tree.keep(ROOT, state)

    def draw_step(self, node: i64, action: i64) -> i64:
        """The more often an action is tried, the more deals of its tiles are."""
        tree = self.tree
        child = tree.child(node, action)
        deal: i64 = 0
        if child != NO_NODE and tree.is_by_chance(child):
            deals = min(tree.visits_to(node, action) // _VISITS_A_DEAL + 1, MOST_DEALS)
            drawn = self._rng.below(deals)
            while child != NO_NODE and deal < drawn:
                child = tree.twin(child)
                deal += 1
        return step_of(action, deal)

    def play_out(self, start: vec[i64]) -> tuple[vec[i64], vec[i64]]:
        """One playout that starts with these steps: its whole path, and the forecast at its end."""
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
        """A state to play on in. Rival actions get the same deals, so that none wins by luck."""
        if deal > 0:
            return redealt(state, seeded(self._deals + (deal << 8) + state.stack_size))
        return state.copy() if is_kept else state

    def _add_after(self, state: State, members: i64) -> tuple[i64, vec[i64]]:
        tiles, words = state.stack_size, state.rng.counter
        moves = moves_in(state, members)
        carry_out(state, moves)
        # A reshuffle can leave the stack its old size, but it uses the generator.
        by_chance = state.stack_size != tiles or state.rng.counter != words
        return self._add(state, moves, by_chance, _PLANS_IN_TREE)

    def _add(
        self, state: State, moves: vec[i64], by_chance: bool, plans: i64
    ) -> tuple[i64, vec[i64]]:
        """A node for the state that these moves led to, and its forecast."""
        if state.step is GAME_OVER:
            return self.tree.add(_NOTHING, _NOTHING, moves, by_chance), result(state)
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

"""Monte Carlo tree search, with the network in place of playing games to their end.

Each seat plays for its own worth: see forecast.py. The search deals itself a stack of its own, and
deals again for each sample of the tiles that a move turns up, so the true order never reaches it.

A state is large, so only the top of the tree keeps them. Further down, a playout makes the moves.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.actions import carry_out, drawn_plans, moves_in, single_moves, slots_at
from pr_cli.ai.forecast import result
from pr_cli.ai.network import Network
from pr_cli.ai.node import Node
from pr_cli.core import mayor
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt

_PLANS_AT_ROOT: Final[i64] = 24
_PLANS_IN_TREE: Final[i64] = 4
_SURVEY_EVERY: Final[i64] = 6
_VISITS_TO_KEEP_A_STATE: Final[i64] = 6
# Each deal has a branch of its own, so more of them make the search shallower after a new tile.
_MOST_DEALS: Final[i64] = 4
_VISITS_A_DEAL: Final[i64] = 64
_NO_SLOTS: Final = vec[i64]()


class Search:
    def __init__(
        self,
        state: State,
        network: Network,
        seed: i64,
        known: Node | None = None,
        at_root: bool = True,
    ) -> None:
        """A search of the decision that the state is at, for which a node may be `known`.

        That node is from an earlier search with the same seed.
        """
        self._network = network
        self._rng = seeded(seed)
        self._deals: i64 = self._rng.word()
        if known and known.state:
            self.root, self.state = known, known.state
        else:
            self.state = redealt(state, seeded(self._rng.word()))
            self.root = self._new_node(self.state)
            self.root.state = self.state
            self._open(self.root, self.state, _PLANS_AT_ROOT if at_root else _PLANS_IN_TREE)
        self.actions: i64 = len(self.root.children)
        # For each action at the root: this search's visits, and the sum of what they found.
        self.visits = vec[i64]([0] * self.actions)
        self.totals = vec[i64]([0] * (self.actions * len(self.root.forecast)))

    def run(self, playouts: i64, rate_all: bool) -> vec[i64]:
        """The mean of the forecasts that so many playouts find; empty if there are none.

        With `rate_all` some go to each action in turn, so that its chance is sound.
        """
        root = self.root
        if playouts == 0:
            return vec[i64]()
        sums = vec[i64]([0] * len(root.forecast))
        for _playout in range(playouts):
            if rate_all and root.visits % _SURVEY_EVERY == 0:
                forecast = self.visit(root.visits // _SURVEY_EVERY % self.actions)
            else:
                forecast = self.visit(root.select())
            for index in range(len(sums)):
                sums[index] += forecast[index]
        return vec[i64]([total // playouts for total in sums])

    def visit(self, action: i64) -> vec[i64]:
        """One playout that starts with this action."""
        forecast = self._follow(self.root, action, self.state)
        self.visits[action] += 1
        for index in range(len(forecast)):
            self.totals[action * len(forecast) + index] += forecast[index]
        return forecast

    def visit_each(self, actions: list[int], times: i64) -> None:
        for action in actions:
            for _playout in range(times):
                self.visit(action)

    def ranking(self) -> list[int]:
        """The root's actions, the most searched first."""
        return self.root.ranking()

    def lead(self) -> i64:
        """How many more visits the best action has had than the next."""
        best, second = self.ranking()[:2]
        return self.root.visits_to(best) - self.root.visits_to(second)

    def moves(self, action: i64) -> vec[i64]:
        return moves_in(self.state, self.root.members(action))

    def forecast_after(self, action: i64) -> vec[i64]:
        """The mean of the forecasts after a root action that has been visited."""
        length, visits = len(self.root.forecast), self.visits[action]
        totals = self.totals[action * length : (action + 1) * length]
        return vec[i64]([total // visits for total in totals])

    def line(self, action: int) -> list[tuple[State, vec[i64]]]:
        """The most searched play from a root action on: each state, and the moves made there."""
        line = [(self.state, self.moves(action))]
        node = self.root.children[action]
        while node and node.children:
            state = line[-1][0].copy()
            carry_out(state, line[-1][1])
            action = node.ranking()[0]
            line.append((state, moves_in(state, node.members(action))))
            node = node.children[action]
        return line

    def _new_node(self, state: State) -> Node:
        if state.step is GAME_OVER:
            return Node(state, _NO_SLOTS, _NO_SLOTS, result(state))
        slots = slots_at(state)
        logits = slots[:]
        return Node(state, slots, logits, self._network.evaluate(state, slots, logits))

    def _open(self, node: Node, state: State, plans: i64) -> None:
        if state.step is mayor.STAFF:
            node.open(drawn_plans(state, node.logits, plans, self._rng))
        else:
            node.open(single_moves(state, node.slots))

    def _descend(self, node: Node, state: State) -> vec[i64]:
        if len(node.slots) == 0 or node.is_elsewhere:
            node.asked += 1
            return node.forecast
        if len(node.children) == 0:
            self._open(node, state, _PLANS_IN_TREE)
        return self._follow(node, node.select(), state)

    def _follow(self, node: Node, action: i64, state: State) -> vec[i64]:
        """The state is the node's. It may be changed, unless it is the one that the node keeps."""
        child, earlier = node.children[action], None
        deal = self._deal(node, action) if child and child.by_chance else 0
        number: i64 = 0
        while child and number < deal:
            child, earlier = child.twin, child
            number += 1

        kept = child.state if child else None
        if child and kept:
            forecast = self._descend(child, kept)
        elif child:
            state = self._dealt(node, state, number)
            carry_out(state, child.way_here)
            if child.visits >= _VISITS_TO_KEEP_A_STATE:
                child.state = state
            forecast = self._descend(child, state)
        else:
            child = self._grow(self._dealt(node, state, number), node.members(action))
            if earlier:
                earlier.twin = child
            else:
                node.children[action] = child
            forecast = child.forecast
        node.learn(action, forecast)
        return forecast

    def _deal(self, node: Node, action: i64) -> i64:
        """The more often an action is tried, the more deals of its tiles are."""
        deals = min(node.visits_to(action) // _VISITS_A_DEAL + 1, _MOST_DEALS)
        return self._rng.below(deals)

    def _dealt(self, node: Node, state: State, deal: i64) -> State:
        """A state to play on in. Rival actions get the same deals, so that none wins by luck."""
        if deal > 0:
            return redealt(state, seeded(self._deals + (deal << 8) + state.stack_size))
        return state.copy() if state is node.state else state

    def _grow(self, state: State, action: i64) -> Node:
        tiles, words, moves = state.stack_size, state.rng.counter, moves_in(state, action)
        carry_out(state, moves)
        child = self._new_node(state)
        child.way_here = moves
        # A reshuffle can leave the stack its old size, but it uses the generator.
        child.by_chance = state.stack_size != tiles or state.rng.counter != words
        return child


def kept_nodes(node: Node, like: State) -> list[tuple[Node, State]]:
    """The nodes from this one down that may be of the same position as a state, with theirs."""
    state = node.state
    if state is None or (state.round, state.taken_count) > (like.round, like.taken_count):
        return []
    is_alike = state.step is like.step and state.seat == like.seat
    found = [(node, state)] if is_alike and state.taken_count == like.taken_count else []
    for child in node.all_children():
        found += kept_nodes(child, like)
    return found

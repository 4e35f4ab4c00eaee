"""Monte Carlo tree search, with the network in place of playing games to their end.

Each seat plays for its own chance of winning. The search deals itself a stack of its own, and deals
again for each sample of the tiles that a move turns up, so the true order never reaches it.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.network import Network
from pr_cli.ai.node import Node, play_all, skip_plain_staffing
from pr_cli.core.rng import seeded
from pr_cli.core.state import GAME_OVER, State
from pr_cli.core.tiles import redealt

_PLANS_AT_ROOT: Final[i64] = 24
_PLANS_IN_TREE: Final[i64] = 4  # half as many play no better
_SURVEY_EVERY: Final[i64] = 6
_MOST_SAMPLES: Final[i64] = 8
_VISITS_PER_SAMPLE: Final[i64] = 8


class Search:
    def __init__(self, state: State, network: Network, seed: i64) -> None:
        """A search of the decision that the state is at."""
        self._network = network
        self._rng = seeded(seed)
        self.root = Node(redealt(state, seeded(self._rng.word())), network, _PLANS_AT_ROOT)
        self.root.open()
        # For each action at the root, every seat's chances summed over its visits.
        self.totals = vec[i64]([0] * (len(self.root.actions) * state.ruleset.players))

    def run(self, playouts: i64, rate_all: bool) -> None:
        """With `rate_all` some playouts go to each action in turn, so that its chance is sound."""
        root = self.root
        while playouts > 0:
            playouts -= 1
            if rate_all and root.visits % _SURVEY_EVERY == 0:
                self.visit(root.visits // _SURVEY_EVERY % len(root.actions))
            else:
                self.visit(root.select())

    def visit(self, action: i64) -> None:
        """One playout that starts with this action."""
        chances = self._follow(self.root, action)
        for seat in range(len(chances)):
            self.totals[action * len(chances) + seat] += chances[seat]

    def ranking(self) -> list[int]:
        """The root's actions, the most searched first."""
        root = self.root
        order = [
            (-root.action_visits[action], -root.action_totals[action], action)
            for action in range(len(root.actions))
        ]
        return [action for _, _, action in sorted(order)]

    def lead(self) -> i64:
        """How many more visits the best action has had than the next."""
        best, second = self.ranking()[:2]
        return self.root.action_visits[best] - self.root.action_visits[second]

    def chances_after(self, action: i64) -> list[int]:
        """Each seat's chances after a root action that has been visited."""
        seats = len(self.root.chances)
        totals = self.totals[action * seats : (action + 1) * seats]
        return [total // self.root.action_visits[action] for total in totals]

    def _follow(self, node: Node, action: i64) -> vec[i64]:
        child = node.children[action]
        if child is None:
            child = self._grow(node, action, node.state.copy())
            node.children[action] = child
            chances = child.chances
        elif child.by_chance:
            chances = self._sample(node, action, child)
        else:
            chances = self._descend(child)
        node.learn(action, chances)
        return chances

    def _descend(self, node: Node) -> vec[i64]:
        if node.state.step is GAME_OVER:
            return node.chances
        node.open()
        return self._follow(node, node.select())

    def _sample(self, node: Node, action: i64, child: Node) -> vec[i64]:
        """The more often an action is tried, the more deals of its tiles are."""
        samples = min(node.action_visits[action] // _VISITS_PER_SAMPLE + 1, _MOST_SAMPLES)
        for _ in range(self._rng.below(samples)):
            twin = child.twin
            if twin is None:
                twin = self._grow(node, action, redealt(node.state, seeded(self._rng.word())))
                child.twin = twin
                return twin.chances
            child = twin
        return self._descend(child)

    def _grow(self, node: Node, action: i64, state: State) -> Node:
        play_all(state, node.moves(action))
        skip_plain_staffing(state)
        child = Node(state, self._network, _PLANS_IN_TREE)
        child.by_chance = state.stack_size != node.state.stack_size
        return child

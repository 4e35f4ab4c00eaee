"""The search tree: its decisions, the actions open at each, and what is known of them.

The whole tree is one array, and a node is the place where its figures start. With an object for
each node, making, finding and collecting them took half of a search's time.

A path is a list of steps from the root, and a step an action with one deal of the tiles that it
turns up. Unlike a node, it means the same in every copy of a tree.
"""

from __future__ import annotations

import math
from typing import Final

from librt.vecs import extend, vec
from mypy_extensions import i64

from pr_cli.ai.fixed_point import CERTAIN
from pr_cli.core.state import State

NO_NODE: Final[i64] = 0
ROOT: Final[i64] = 1
# Each deal has a branch of its own, so more of them make the search shallower after a new tile.
MOST_DEALS: Final[i64] = 4

# A node is these figures, then each action's, then the moves that lead to it.
_VISITS: Final[i64] = 0
_TOTAL: Final[i64] = 1  # of the worths that the visits found, for the seat that acts here
_WORTH_AT: Final[i64] = 2  # where a forecast has that worth
_ACTIONS: Final[i64] = 3  # how many there are: none once the game is over
_MOVES: Final[i64] = 4
_BRANCH: Final[i64] = 5  # its number, from 1
_BY_CHANCE: Final[i64] = 6  # whether tiles were turned up on the way here
_TWIN: Final[i64] = 7  # the node for another sample of what they could be
_NODE_FIGURES: Final[i64] = 8
# An action's figures start with its visits and their total too.
_PRIOR: Final[i64] = 2
_CHILD: Final[i64] = 3
_MEMBERS: Final[i64] = 4
_ACTION_FIGURES: Final[i64] = 5

# Percentages: how far a search strays from the best-looking action, and how much worse than the
# node's average an untried action is taken to be. With much more doubt than exploration, it would
# follow the network's first choices down one long line; with much less, try every poor move.
_EXPLORATION: Final[i64] = 10  # plus the fourth root of the visits
_DOUBT: Final[i64] = 6
_BLANK: Final = vec[i64]([0] * 1024)


class Branch:
    """A node that keeps its state. A state is large, so only those that are often visited do."""

    def __init__(self, node: i64, state: State) -> None:
        self.node = node
        self.state = state


def step_of(action: i64, deal: i64) -> i64:
    return action * MOST_DEALS + deal


def action_in(step: i64) -> i64:
    return step // MOST_DEALS


def deal_in(step: i64) -> i64:
    return step % MOST_DEALS


def _place(node: i64, action: i64) -> i64:
    return node + _NODE_FIGURES + action * _ACTION_FIGURES


def spread_around(worth: i64) -> i64:
    """The scale on which actions differ: about CERTAIN at an even chance, little near 0 or 1."""
    return max(4 * worth * (CERTAIN - worth) >> 16, 0) + CERTAIN // 16


def _untried_worth(average: i64) -> i64:
    return average - spread_around(average) * _DOUBT // 100


def _are_alike(one: State, other: State) -> bool:
    if one.step is not other.step or one.seat != other.seat or one.round != other.round:
        return False
    return one.free_roles == other.free_roles and one.player.city == other.player.city


class Tree:
    def __init__(self) -> None:
        self._cells = _BLANK[:]
        self.end = ROOT  # where the next node will start
        self.branches: list[Branch] = []

    def to_bytes(self) -> bytes:
        """All that it holds but the states."""
        cells = self._cells[: self.end]
        for branch in self.branches:
            cells[branch.node + _BRANCH] = 0
        return bytes(cells)

    @staticmethod
    def from_bytes(data: bytes) -> Tree:
        """It is yet to `keep` the state of its root."""
        tree = Tree()
        tree._cells = vec[i64](memoryview(data).cast("q"))
        tree.end = len(tree._cells)
        return tree

    def figures_from(self, node: i64) -> vec[i64]:
        """Those of the node just added, for another copy of the tree. At `end` there are none."""
        return self._cells[node : self.end]

    def add_figures(self, figures: vec[i64]) -> i64:
        node = self._allot(len(figures))
        for index in range(len(figures)):
            self._cells[node + index] = figures[index]
        return node

    def _allot(self, size: i64) -> i64:
        node = self.end
        self.end = node + size
        while self.end > len(self._cells):
            self._cells = extend(self._cells, _BLANK)
        return node

    def add(self, actions: vec[i64], priors: vec[i64], moves: vec[i64], by_chance: bool) -> i64:
        """A new node, which is yet to be given its `first_visit`."""
        node = self._allot(_place(0, len(actions)) + len(moves))
        cells = self._cells
        cells[node + _ACTIONS] = len(actions)
        cells[node + _MOVES] = len(moves)
        cells[node + _BY_CHANCE] = by_chance
        for action in range(len(actions)):
            cells[_place(node, action) + _PRIOR] = priors[action]
            cells[_place(node, action) + _MEMBERS] = actions[action]
        for index in range(len(moves)):
            cells[_place(node, len(actions)) + index] = moves[index]
        return node

    def _attach(self, node: i64, action: i64, child: i64) -> None:
        """Make it the action's child, or else the last twin of that."""
        link = _place(node, action) + _CHILD
        while self._cells[link] != NO_NODE:
            link = self._cells[link] + _TWIN
        self._cells[link] = child

    def keep(self, node: i64, state: State) -> None:
        self.branches.append(Branch(node, state))
        self._cells[node + _BRANCH] = len(self.branches)

    def branch(self, node: i64) -> Branch | None:
        number = self._cells[node + _BRANCH]
        return self.branches[number - 1] if number else None

    def branches_like(self, state: State) -> list[Branch]:
        """Those that may be of the same position."""
        return [branch for branch in self.branches if _are_alike(branch.state, state)]

    def from_node(self, node: i64) -> Tree:
        """A copy of the tree from this node down."""
        copy = Tree()
        copy._take(self, node)
        return copy

    def _take(self, other: Tree, node: i64) -> i64:
        actions, branch = other.actions(node), other.branch(node)
        size = _place(0, actions) + other._cells[node + _MOVES]
        mine = self.add_figures(other._cells[node : node + size])
        self._cells[mine + _TWIN] = NO_NODE
        if branch:
            self.keep(mine, branch.state)
        for action in range(actions):
            self._cells[_place(mine, action) + _CHILD] = NO_NODE
            child = other.child(node, action)
            while child != NO_NODE:
                self._attach(mine, action, self._take(other, child))
                child = other.twin(child)
        return mine

    def visits(self, node: i64) -> i64:
        return self._cells[node + _VISITS]

    def actions(self, node: i64) -> i64:
        return self._cells[node + _ACTIONS]

    def is_by_chance(self, node: i64) -> bool:
        return self._cells[node + _BY_CHANCE] != 0

    def twin(self, node: i64) -> i64:
        return self._cells[node + _TWIN]

    def moves_to(self, node: i64) -> vec[i64]:
        start = _place(node, self.actions(node))
        return self._cells[start : start + self._cells[node + _MOVES]]

    def child(self, node: i64, action: i64) -> i64:
        return self._cells[_place(node, action) + _CHILD]

    def child_by(self, node: i64, step: i64) -> i64:
        child = self.child(node, action_in(step))
        for _deal in range(deal_in(step)):
            child = self.twin(child)
        return child

    def members(self, node: i64, action: i64) -> i64:
        """The action, as a set of indices of the decision's slots."""
        return self._cells[_place(node, action) + _MEMBERS]

    def prior(self, node: i64, action: i64) -> i64:
        return self._cells[_place(node, action) + _PRIOR]

    def visits_to(self, node: i64, action: i64) -> i64:
        return self._cells[_place(node, action) + _VISITS]

    def worth_of(self, node: i64, action: i64) -> i64:
        """The mean that the visits to an action found."""
        return self._cells[_place(node, action) + _TOTAL] // max(self.visits_to(node, action), 1)

    def ranking(self, node: i64) -> list[int]:
        """The actions, the most searched first."""
        order = [
            (-self.visits_to(node, action), -self.worth_of(node, action), action)
            for action in range(self.actions(node))
        ]
        return [action for _, _, action in sorted(order)]

    def select(self, node: i64) -> i64:
        """The action to try next, by the PUCT rule: its average, plus a bonus if little tried.

        At the root, where a poor try misleads nothing above, the bonus is tripled.
        """
        cells = self._cells
        average = cells[node + _TOTAL] // cells[node + _VISITS]
        spread, root = spread_around(average), _root_of(cells[node + _VISITS] << 8)
        urge = spread * (_EXPLORATION + _root_of(root >> 4)) // 100 * root >> 4
        if node == ROOT:
            urge *= 3
        untried = _untried_worth(average)
        best: i64 = 0
        best_worth: i64 = -(1 << 60)
        for action in range(cells[node + _ACTIONS]):
            at = _place(node, action)
            visits, bonus = cells[at + _VISITS], urge * cells[at + _PRIOR] >> 16
            if visits == 0:
                worth = untried + bonus
            else:
                worth = cells[at + _TOTAL] // visits + bonus // (visits + 1)
            if worth > best_worth:
                best, best_worth = action, worth
        return best

    def share_out(self, node: i64, playouts: i64) -> vec[i64]:
        """How many of so many playouts each action should get, before any of them is made.

        Each is taken to find the action's mean, but no more than the node's: a few lucky visits
        would draw them all.
        """
        cells, actions = self._cells, self.actions(node)
        before, shares = cells[node : _place(node, actions)], _BLANK[:actions]
        average = cells[node + _TOTAL] // cells[node + _VISITS]
        for _playout in range(playouts):
            action = self.select(node)
            shares[action] += 1
            is_tried = self.visits_to(node, action) > 0
            worth = self.worth_of(node, action) if is_tried else _untried_worth(average)
            self._count(node, average)
            self._count(_place(node, action), min(worth, average))
        for index in range(len(before)):  # Those visits were only supposed.
            cells[node + index] = before[index]
        return shares

    def first_visit(self, node: i64, forecast: vec[i64], worth_at: i64) -> None:
        self._cells[node + _WORTH_AT] = worth_at
        self._count(node, forecast[worth_at])

    def learn(self, path: vec[i64], forecast: vec[i64], new: i64) -> None:
        """Count a playout. The `new` node, unless it is NO_NODE, is where its last step leads."""
        node = above = ROOT
        for step in path:
            worth = forecast[self._cells[node + _WORTH_AT]]
            self._count(node, worth)
            self._count(_place(node, action_in(step)), worth)
            above, node = node, self.child_by(node, step)
        if new != NO_NODE:
            self._attach(above, action_in(path[len(path) - 1]), new)

    def _count(self, at: i64, worth: i64) -> None:
        self._cells[at + _VISITS] += 1
        self._cells[at + _TOTAL] += worth


def _root_of(number: i64) -> i64:
    """Rounded down. IEEE 754 makes this the same on every machine."""
    return i64(math.sqrt(float(number)))

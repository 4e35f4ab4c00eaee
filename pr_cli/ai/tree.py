"""The search tree: its decisions, the actions open at each, and the results of their playouts.

The whole tree is one array of integers, and a *node* is the index at which its fields start. With
an object for each node, making, finding and collecting them took half of a search's time. Nodes are
only ever appended, so an index stays valid.

An action that turns up tiles can lead to several positions. Each shuffle that the search tries is a
*deal*, and has its own node. The action's child is the node of deal 0, and each further one is
linked as the *twin* of the one before.

A *step* here is an action together with a deal, in one integer, and a *path* is a list of steps
from the root. Unlike a node, a path means the same in every copy of a tree.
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
# Each deal has a subtree of its own, so more of them make the search shallower after a new tile.
MAX_DEALS: Final[i64] = 4

# A node is the fields at these offsets, then each action's fields, then the moves that lead to it.
_VISITS: Final[i64] = 0
_TOTAL: Final[i64] = 1  # of the worths that the visits found, for the seat that acts here
_WORTH_AT: Final[i64] = 2  # the index of that seat's worth in a forecast
_ACTIONS: Final[i64] = 3  # how many there are: none once the game is over
_MOVES: Final[i64] = 4  # how many moves lead here
_BRANCH: Final[i64] = 5  # its index in `branches` plus 1, or 0 if it keeps no state
_BY_CHANCE: Final[i64] = 6  # whether tiles were turned up on the way here
_TWIN: Final[i64] = 7  # the node for the next deal of those tiles
_NODE_FIELDS: Final[i64] = 8
# An action's fields start with _VISITS and _TOTAL too, and go on with these.
_PRIOR: Final[i64] = 2
_CHILD: Final[i64] = 3
_MEMBERS: Final[i64] = 4
_ACTION_FIELDS: Final[i64] = 5

# How far a search strays from the best-looking action, and how much worse than the node's mean an
# untried action is assumed to be. Both are percentages of `spread_around`. With a penalty far above
# the exploration, the search would follow the network's first choices down one long line. With one
# far below it, the search would try every poor move.
_EXPLORATION_PERCENT: Final[i64] = 10  # `select` adds the fourth root of the visits
_UNTRIED_PENALTY_PERCENT: Final[i64] = 6
_ZEROS: Final = vec[i64]([0] * 1024)


class Branch:
    """A node together with its state. States are large, so only often visited nodes keep theirs."""

    def __init__(self, node: i64, state: State) -> None:
        self.node = node
        self.state = state


def step_of(action: i64, deal: i64) -> i64:
    """Return the step that combines `action` and `deal` in one integer."""
    return action * MAX_DEALS + deal


def action_in(step: i64) -> i64:
    return step // MAX_DEALS


def deal_in(step: i64) -> i64:
    return step % MAX_DEALS


def _action_at(node: i64, action: i64) -> i64:
    """Return the index at which the fields of `action` at `node` start."""
    return node + _NODE_FIELDS + action * _ACTION_FIELDS


def spread_around(worth: i64) -> i64:
    """Return roughly how much the worths of actions differ in a position with this `worth`.

    A *worth* is a seat's chance of winning, plus a little for its lead (forecast.py). The result is
    about CERTAIN at an even chance, and small when the game is nearly won or lost.
    """
    return max(4 * worth * (CERTAIN - worth) >> 16, 0) + CERTAIN // 16


def _untried_worth(average: i64) -> i64:
    """Return the worth that is assumed for an untried action at a node with this `average`."""
    return average - spread_around(average) * _UNTRIED_PENALTY_PERCENT // 100


def _are_alike(one: State, other: State) -> bool:
    """Return whether `one` and `other` agree in a few fields that are quick to compare."""
    if one.step is not other.step or one.seat != other.seat or one.round != other.round:
        return False
    return one.free_roles == other.free_roles and one.player.city == other.player.city


class Tree:
    """A search tree. `branches` has the nodes that keep their states, with the root first."""

    def __init__(self) -> None:
        self._cells = _ZEROS[:]
        self.end = ROOT  # where the next node will start
        self.branches: list[Branch] = []

    def to_bytes(self) -> bytes:
        """Return the tree as bytes, without the states of its branches."""
        cells = self._cells[: self.end]
        for branch in self.branches:
            cells[branch.node + _BRANCH] = 0
        return bytes(cells)

    @staticmethod
    def from_bytes(data: bytes) -> Tree:
        """Return the tree in `data`, from `to_bytes`. The caller must `keep` the root's state."""
        tree = Tree()
        tree._cells = vec[i64](memoryview(data).cast("q"))
        tree.end = len(tree._cells)
        return tree

    def figures_from(self, node: i64) -> vec[i64]:
        """Return the integers of the tree's array from index `node` to its end.

        Given the value that `end` had before a playout, they are the fields of the node that the
        playout added, or empty if it added no node.
        """
        return self._cells[node : self.end]

    def add_figures(self, figures: vec[i64]) -> i64:
        """Append a node with the fields `figures`, taken from another tree, and return it."""
        node = self._allot(len(figures))
        for index in range(len(figures)):
            self._cells[node + index] = figures[index]
        return node

    def _allot(self, size: i64) -> i64:
        """Reserve `size` zeroed cells at the end, and return the index of the first."""
        node = self.end
        self.end = node + size
        while self.end > len(self._cells):
            self._cells = extend(self._cells, _ZEROS)
        return node

    def add(self, actions: vec[i64], priors: vec[i64], moves: vec[i64], by_chance: bool) -> i64:
        """Append a node with these `actions` and `priors`, reached by `moves`, and return it.

        The caller gives it its `first_visit`, and `learn` links it to its parent.
        """
        node = self._allot(_action_at(0, len(actions)) + len(moves))
        cells = self._cells
        cells[node + _ACTIONS] = len(actions)
        cells[node + _MOVES] = len(moves)
        cells[node + _BY_CHANCE] = by_chance
        for action in range(len(actions)):
            cells[_action_at(node, action) + _PRIOR] = priors[action]
            cells[_action_at(node, action) + _MEMBERS] = actions[action]
        for index in range(len(moves)):
            cells[_action_at(node, len(actions)) + index] = moves[index]
        return node

    def _attach(self, node: i64, action: i64, child: i64) -> None:
        """Link `child` below `action` at `node`, as the node of that action's next deal."""
        link = _action_at(node, action) + _CHILD
        while self._cells[link] != NO_NODE:
            link = self._cells[link] + _TWIN
        self._cells[link] = child

    def keep(self, node: i64, state: State) -> None:
        """Make `node` a branch that keeps `state`."""
        self.branches.append(Branch(node, state))
        self._cells[node + _BRANCH] = len(self.branches)

    def branch(self, node: i64) -> Branch | None:
        """Return the branch of `node`, or None if it keeps no state."""
        number = self._cells[node + _BRANCH]
        return self.branches[number - 1] if number else None

    def branches_like(self, state: State) -> list[Branch]:
        """Return the branches whose states agree with `state` in a few quickly compared fields.

        The caller must check whether a branch is really at the same position.
        """
        return [branch for branch in self.branches if _are_alike(branch.state, state)]

    def from_node(self, node: i64) -> Tree:
        """Return a copy of the subtree below `node`, with that node as its root."""
        copy = Tree()
        copy._take(self, node)
        return copy

    def _take(self, other: Tree, node: i64) -> i64:
        """Copy `node` of `other` and all below it into this tree, and return the node's copy."""
        actions, branch = other.actions(node), other.branch(node)
        size = _action_at(0, actions) + other._cells[node + _MOVES]
        mine = self.add_figures(other._cells[node : node + size])
        self._cells[mine + _TWIN] = NO_NODE
        if branch:
            self.keep(mine, branch.state)
        for action in range(actions):
            self._cells[_action_at(mine, action) + _CHILD] = NO_NODE
            child = other.child(node, action)
            while child != NO_NODE:
                self._attach(mine, action, self._take(other, child))
                child = other.twin(child)
        return mine

    def visits(self, node: i64) -> i64:
        return self._cells[node + _VISITS]

    def actions(self, node: i64) -> i64:
        """Return the number of actions at `node`, which is 0 if the game is over there."""
        return self._cells[node + _ACTIONS]

    def is_by_chance(self, node: i64) -> bool:
        """Return whether tiles were turned up on the way from its parent to `node`."""
        return self._cells[node + _BY_CHANCE] != 0

    def twin(self, node: i64) -> i64:
        """Return the node for the same action as `node` in the next deal, or NO_NODE."""
        return self._cells[node + _TWIN]

    def moves_to(self, node: i64) -> vec[i64]:
        """Return the moves that lead from its parent to `node`."""
        start = _action_at(node, self.actions(node))
        return self._cells[start : start + self._cells[node + _MOVES]]

    def child(self, node: i64, action: i64) -> i64:
        """Return the node that `action` at `node` leads to in deal 0, or NO_NODE."""
        return self._cells[_action_at(node, action) + _CHILD]

    def child_by(self, node: i64, step: i64) -> i64:
        """Return the node that `step` leads to from `node`, or NO_NODE."""
        child = self.child(node, action_in(step))
        for _deal in range(deal_in(step)):
            child = self.twin(child)
        return child

    def members(self, node: i64, action: i64) -> i64:
        """Return `action` at `node` as a set of indices into the decision's slots (actions.py)."""
        return self._cells[_action_at(node, action) + _MEMBERS]

    def prior(self, node: i64, action: i64) -> i64:
        """Return the chance that the network's policy gives `action` at `node`."""
        return self._cells[_action_at(node, action) + _PRIOR]

    def visits_to(self, node: i64, action: i64) -> i64:
        """Return how many playouts have taken `action` at `node`."""
        return self._cells[_action_at(node, action) + _VISITS]

    def worth_of(self, node: i64, action: i64) -> i64:
        """Return the acting seat's mean worth for `action` at `node`, or 0 if it is untried."""
        return self._cells[_action_at(node, action) + _TOTAL] // max(
            self.visits_to(node, action), 1
        )

    def ranking(self, node: i64) -> list[int]:
        """Return the actions at `node`, the most visited first, and among equals the best first."""
        order = [
            (-self.visits_to(node, action), -self.worth_of(node, action), action)
            for action in range(self.actions(node))
        ]
        return [action for _, _, action in sorted(order)]

    def select(self, node: i64) -> i64:
        """Return the action to try next at `node`, by the PUCT rule.

        That is the action with the highest mean worth plus a bonus, which grows with its prior and
        the node's visits and shrinks with its own visits. The bonus is tripled at the root, where a
        poor try spoils no parent's mean.
        """
        cells = self._cells
        average = cells[node + _TOTAL] // cells[node + _VISITS]
        # `root` is the square root of the visits, times 16 to keep four binary places.
        spread, root = spread_around(average), _square_root(cells[node + _VISITS] << 8)
        exploration = spread * (_EXPLORATION_PERCENT + _square_root(root >> 4)) // 100 * root >> 4
        if node == ROOT:
            exploration *= 3
        untried = _untried_worth(average)
        best: i64 = 0
        best_worth: i64 = -(1 << 60)
        for action in range(cells[node + _ACTIONS]):
            at = _action_at(node, action)
            visits, bonus = cells[at + _VISITS], exploration * cells[at + _PRIOR] >> 16
            if visits == 0:
                worth = untried + bonus
            else:
                worth = cells[at + _TOTAL] // visits + bonus // (visits + 1)
            if worth > best_worth:
                best, best_worth = action, worth
        return best

    def share_out(self, node: i64, playouts: i64) -> vec[i64]:
        """Return how many of `playouts` each action at `node` should get, before any is made.

        This runs `select` with made-up results, and then restores the counts. Each result is the
        action's mean so far, but no more than the node's mean: otherwise a few lucky visits would
        draw all the playouts.
        """
        cells, actions = self._cells, self.actions(node)
        before, shares = cells[node : _action_at(node, actions)], _ZEROS[:actions]
        average = cells[node + _TOTAL] // cells[node + _VISITS]
        for _playout in range(playouts):
            action = self.select(node)
            shares[action] += 1
            is_tried = self.visits_to(node, action) > 0
            worth = self.worth_of(node, action) if is_tried else _untried_worth(average)
            self._count(node, average)
            self._count(_action_at(node, action), min(worth, average))
        for index in range(len(before)):  # Take back the made-up visits.
            cells[node + index] = before[index]
        return shares

    def first_visit(self, node: i64, forecast: vec[i64], worth_at: i64) -> None:
        """Count `forecast` as the first visit to `node`.

        `worth_at` is the index in a forecast of the worth of the seat that acts there.
        """
        self._cells[node + _WORTH_AT] = worth_at
        self._count(node, forecast[worth_at])

    def learn(self, path: vec[i64], forecast: vec[i64], new: i64) -> None:
        """Count `forecast` at every node and action on `path`.

        Unless `new` is NO_NODE, it is linked as the node that the last step leads to.
        """
        node = above = ROOT
        for step in path:
            worth = forecast[self._cells[node + _WORTH_AT]]
            self._count(node, worth)
            self._count(_action_at(node, action_in(step)), worth)
            above, node = node, self.child_by(node, step)
        if new != NO_NODE:
            self._attach(above, action_in(path[len(path) - 1]), new)

    def _count(self, at: i64, worth: i64) -> None:
        """Add a visit that found `worth` to the node or action whose fields start at index `at`."""
        self._cells[at + _VISITS] += 1
        self._cells[at + _TOTAL] += worth


def _square_root(number: i64) -> i64:
    """Return the square root of `number`, rounded down. IEEE 754 makes it the same everywhere."""
    return i64(math.sqrt(float(number)))

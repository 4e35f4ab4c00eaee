"""The search tree that the champion keeps from one decision to the next.

A search spends most of its playouts on the moves that are likely to be made, so the position of the
champion's next decision is often in its last tree already. Starting from that part of the tree
saves those playouts.

The champion is given only views, and they need not be of one game. So we find the node by comparing
positions, and not by following moves. Only the nodes that were visited often keep a state to
compare, and those are the ones worth reusing. A kept tree must never change, since copies of the
bot share it: the next search gets a copy of the part that it needs.
"""

import zlib
from functools import cache
from typing import Any

from pr_cli.ai.tree import Tree
from pr_cli.api.position.writer import write_position
from pr_cli.api.rules import Rules, starting_state
from pr_cli.coach import advice
from pr_cli.coach.packed_tree import packed, unpacked
from pr_cli.core import mayor
from pr_cli.core.state import State


class KeptTree:
    """The tree of a finished search, or no tree. It never changes, so `deepcopy` shares it."""

    def __init__(self, tree: Tree | None = None) -> None:
        self._tree = tree

    def known_of(self, state: State) -> Tree | None:
        """Return a copy of the subtree for the position `state`, or None if the tree has none.

        If several nodes have that position, take the most visited. If the seat is placing workers,
        always return None, since the search considers fewer ways to place them at a node below the
        root.
        """
        tree = self._tree
        if tree is None or state.step is mayor.STAFF:
            return None
        position = write_position(state, False)
        same = [
            branch.node
            for branch in tree.branches_like(state)
            if write_position(branch.state, False) == position
        ]
        return tree.from_node(max(same, key=tree.visits)) if same else None

    def __deepcopy__(self, memo: dict[int, object]) -> "KeptTree":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        if self._tree is None:
            return KeptTree, ()
        return _unpickle, (_search_hash(), *packed(self._tree, self._tree.branches))


@cache
def _search_hash() -> int:
    """Return a hash that changes whenever the network's weights or the layout of a tree do.

    It is the checksum of the tree of a small, fixed search.
    """
    search = advice.new_search(starting_state(3, 0, Rules()))
    search.run(32, False)
    return zlib.crc32(search.tree.to_bytes())


def _unpickle(search_hash: int, *tree: Any) -> KeptTree:
    """Return a `KeptTree` from `tree`, the values that `packed` returned for a pickle.

    If `search_hash` shows that the tree was made with other weights or another layout, return an
    empty `KeptTree`, so that the champion searches afresh.
    """
    return KeptTree(unpacked(*tree) if search_hash == _search_hash() else None)

"""The tree that the champion keeps from one decision to the next."""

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
    """It never changes, so copies share it."""

    def __init__(self, tree: Tree | None = None) -> None:
        self._tree = tree

    def known_of(self, state: State) -> Tree | None:
        """What it knows of this position. Its few plans for workers would not do."""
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
    """Of a small tree, so it changes with the weights and with the layout of a tree."""
    search = advice.new_search(starting_state(3, 0, Rules()))
    search.run(32, False)
    return zlib.crc32(search.tree.to_bytes())


def _unpickle(search_hash: int, *tree: Any) -> KeptTree:
    """A tree of another release's search is of no use, and the champion then searches afresh."""
    return KeptTree(unpacked(*tree) if search_hash == _search_hash() else None)

"""A search tree as plain values, for a pickle or another process."""

from typing import Any

from pr_cli.ai.tree import Branch, Tree
from pr_cli.api.position.reader import read_position
from pr_cli.api.position.writer import write_position
from pr_cli.core.rng import Rng

_Written = tuple[int, dict[str, Any], tuple[int, int, int, int]]  # node, position and chance


def packed(tree: Tree, branches: list[Branch]) -> tuple[bytes, list[_Written]]:
    """With the states of these branches, of which the root is the first."""
    return tree.to_bytes(), [_written(branch) for branch in branches]


def _written(branch: Branch) -> _Written:
    rng = branch.state.rng
    return branch.node, write_position(branch.state, True), (rng.a, rng.b, rng.c, rng.counter)


def unpacked(figures: bytes, branches: list[_Written]) -> Tree:
    tree = Tree.from_bytes(figures)
    for node, position, chance in branches:
        state, _ = read_position(position, 0)
        state.rng = Rng(*chance)
        tree.keep(node, state)
    return tree

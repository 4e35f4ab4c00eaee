"""Turning a search tree into plain values and back, for a pickle or another process."""

from typing import Any

from pr_cli.ai.tree import Branch, Tree
from pr_cli.api.position.reader import read_position
from pr_cli.api.position.writer import write_position
from pr_cli.core.rng import Rng

# A branch: its node, its position, and the state of its random generator.
_PackedBranch = tuple[int, dict[str, Any], tuple[int, int, int, int]]


def packed(tree: Tree, branches: list[Branch]) -> tuple[bytes, list[_PackedBranch]]:
    """Return `tree` as bytes, and the states of its `branches` as plain values.

    A branch is a node for which the tree keeps a game state. The first has to be the root.
    """
    return tree.to_bytes(), [_packed_branch(branch) for branch in branches]


def _packed_branch(branch: Branch) -> _PackedBranch:
    rng = branch.state.rng
    return branch.node, write_position(branch.state, True), (rng.a, rng.b, rng.c, rng.counter)


def unpacked(figures: bytes, branches: list[_PackedBranch]) -> Tree:
    """Return the tree made from the bytes `figures` and the `branches` that `packed` returned."""
    tree = Tree.from_bytes(figures)
    for node, position, rng in branches:
        state, _ = read_position(position, 0)
        state.rng = Rng(*rng)
        tree.keep(node, state)
    return tree

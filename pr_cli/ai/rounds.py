"""Sharing a search between processes that each have a copy of the same tree.

The search goes in *rounds* of playouts, which have nothing to do with the game's rounds. `divide`
splits a round into one part for each process, such that the parts grow different subtrees. Each
process calls `make` on its part, and gets a report of the playouts. The others pass that report to
`count`, which is far quicker than making the playouts, since it needs no network. After that all
the copies hold the same nodes and counts again.

Only the number of playouts for each subtree is fixed beforehand. Within it, each playout is chosen
with the results of those before it. Planning whole paths would need no copies, but plays clearly
worse.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pr_cli.ai.growth import Growth
from pr_cli.ai.tree import MAX_DEALS, NO_NODE, ROOT, Tree

_MIN_SUBTREES_PER_PART: Final[i64] = 2  # so that the parts can be made even
_VISITS_TO_SPLIT: Final[i64] = 24  # with fewer, too little is known of a node's actions
_HEAD_START_PLAYOUTS: Final[i64] = 6  # extra for the first part, made while the others are sent


class _Subtree:
    """The part of the tree below `path`, and the number of `playouts` that it is to get."""

    def __init__(self, path: vec[i64], playouts: i64) -> None:
        self.path = path
        self.playouts = playouts


def divide(growth: Growth, playouts: i64, parts: i64) -> list[bytes]:
    """Split a round of `playouts` into `parts` parts of about equal size, encoded for `make`.

    Each part is a list of paths, each with the number of playouts that start with that path.
    """
    subtrees: list[_Subtree] = []
    most = playouts // parts // _MIN_SUBTREES_PER_PART
    _find_subtrees(growth, ROOT, _Subtree(vec[i64](), playouts), most, subtrees)
    loads, written = [0] * parts, vec[vec[i64]]([vec[i64]() for _ in range(parts)])
    loads[0] = -_HEAD_START_PLAYOUTS
    for subtree in sorted(subtrees, key=lambda subtree: -subtree.playouts):
        part = loads.index(min(loads))
        loads[part] += subtree.playouts
        written[part] = _with_list(append(written[part], subtree.playouts), subtree.path)
    return [bytes(each) for each in written]


def _find_subtrees(
    growth: Growth, node: i64, above: _Subtree, most: i64, subtrees: list[_Subtree]
) -> None:
    """Share out the playouts of `above` among the children of `node`, appending to `subtrees`.

    A child that gets more than `most` is split in turn, if it has had enough visits.
    """
    tree = growth.tree
    shares = tree.share_out(node, above.playouts)
    by_step = vec[i64]([0] * (len(shares) * MAX_DEALS))
    for action in range(len(shares)):
        for _playout in range(shares[action]):
            by_step[growth.draw_step(node, action)] += 1
    for step in range(len(by_step)):
        if by_step[step] == 0:
            continue
        subtree, child = (
            _Subtree(append(above.path[:], step), by_step[step]),
            tree.child_by(node, step),
        )
        if subtree.playouts > most and child != NO_NODE and tree.visits(child) > _VISITS_TO_SPLIT:
            _find_subtrees(growth, child, subtree, most, subtrees)
        else:
            subtrees.append(subtree)


def make(growth: Growth, part: bytes) -> bytes:
    """Make the playouts of `part`, a result of `divide`, and return a report for `count`.

    The report has each playout's path, its forecast, and the node that it added, if any.
    """
    tree, subtrees, report = growth.tree, _Reader(part), vec[i64]()
    while subtrees.has_more():
        playouts, start = subtrees.number(), subtrees.numbers()
        for _playout in range(playouts):
            new = tree.end
            path, forecast = growth.play_out(start)
            report = _with_list(_with_list(report, path), forecast)
            report = _with_list(report, tree.figures_from(new))
    return bytes(report)


def count(tree: Tree, report: bytes) -> None:
    """Add to `tree` the playouts in `report`, which another process made in its copy."""
    playouts = _Reader(report)
    while playouts.has_more():
        path, forecast, new = playouts.numbers(), playouts.numbers(), playouts.numbers()
        tree.learn(path, forecast, tree.add_figures(new) if len(new) > 0 else NO_NODE)


def _with_list(written: vec[i64], numbers: vec[i64]) -> vec[i64]:
    """Return `written` followed by the length of `numbers` and then `numbers`."""
    return extend(append(written, len(numbers)), numbers)


class _Reader:
    """A cursor over the 64-bit integers of a part or a report."""

    def __init__(self, data: bytes) -> None:
        self._all = vec[i64](memoryview(data).cast("q"))
        self._at: i64 = 0

    def has_more(self) -> bool:
        return self._at < len(self._all)

    def number(self) -> i64:
        self._at += 1
        return self._all[self._at - 1]

    def numbers(self) -> vec[i64]:
        """Read a list that `_with_list` wrote."""
        length = self.number()
        self._at += length
        return self._all[self._at - length : self._at]

"""A round of playouts, for several processes that each have a copy of one tree.

The round is divided into parts that grow the tree in different places. A process makes its part
and reports each playout, and the others count those in their copies, which takes far less time.

Only how many playouts go to each place is settled beforehand. From there on each is chosen in the
light of those before it. Planning whole paths would need no copies, but plays clearly worse.
"""

from typing import Final

from librt.vecs import append, extend, vec
from mypy_extensions import i64

from pr_cli.ai.growth import Growth
from pr_cli.ai.tree import MOST_DEALS, NO_NODE, ROOT, Tree

_PLACES_A_PART: Final[i64] = 2  # at least, so that the parts can be made even
_VISITS_TO_DIVIDE: Final[i64] = 24  # with fewer, too little is known of a node's actions
_HEAD_START: Final[i64] = 6  # playouts that the first part gets more, while the others are sent


class _Place:
    def __init__(self, path: vec[i64], playouts: i64) -> None:
        self.path = path
        self.playouts = playouts


def divide(growth: Growth, playouts: i64, parts: i64) -> list[bytes]:
    """So many parts of a round. Each is a list of paths, with the playouts that start so."""
    places: list[_Place] = []
    most = playouts // parts // _PLACES_A_PART
    _find_places(growth, ROOT, _Place(vec[i64](), playouts), most, places)
    loads, written = [0] * parts, vec[vec[i64]]([vec[i64]() for _ in range(parts)])
    loads[0] = -_HEAD_START
    for place in sorted(places, key=lambda place: -place.playouts):
        part = loads.index(min(loads))
        loads[part] += place.playouts
        written[part] = _with_list(append(written[part], place.playouts), place.path)
    return [bytes(each) for each in written]


def _find_places(growth: Growth, node: i64, above: _Place, most: i64, places: list[_Place]) -> None:
    """Divide a node's playouts until no place that is known well enough has more than `most`."""
    tree = growth.tree
    shares = tree.share_out(node, above.playouts)
    by_step = vec[i64]([0] * (len(shares) * MOST_DEALS))
    for action in range(len(shares)):
        for _playout in range(shares[action]):
            by_step[growth.draw_step(node, action)] += 1
    for step in range(len(by_step)):
        if by_step[step] == 0:
            continue
        place, child = _Place(append(above.path[:], step), by_step[step]), tree.child_by(node, step)
        if place.playouts > most and child != NO_NODE and tree.visits(child) > _VISITS_TO_DIVIDE:
            _find_places(growth, child, place, most, places)
        else:
            places.append(place)


def make(growth: Growth, part: bytes) -> bytes:
    """Make a part's playouts, and report each one's path, forecast and new node."""
    tree, places, report = growth.tree, _Reader(part), vec[i64]()
    while places.has_more():
        playouts, start = places.number(), places.numbers()
        for _playout in range(playouts):
            new = tree.end
            path, forecast = growth.play_out(start)
            report = _with_list(_with_list(report, path), forecast)
            report = _with_list(report, tree.figures_from(new))
    return bytes(report)


def count(tree: Tree, report: bytes) -> None:
    """Learn from the playouts that another process made in its copy of the tree."""
    playouts = _Reader(report)
    while playouts.has_more():
        path, forecast, new = playouts.numbers(), playouts.numbers(), playouts.numbers()
        tree.learn(path, forecast, tree.add_figures(new) if len(new) > 0 else NO_NODE)


def _with_list(written: vec[i64], numbers: vec[i64]) -> vec[i64]:
    return extend(append(written, len(numbers)), numbers)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._all = vec[i64](memoryview(data).cast("q"))
        self._at: i64 = 0

    def has_more(self) -> bool:
        return self._at < len(self._all)

    def number(self) -> i64:
        self._at += 1
        return self._all[self._at - 1]

    def numbers(self) -> vec[i64]:
        length = self.number()
        self._at += length
        return self._all[self._at - length : self._at]

"""One search on several processes.

Once the tree has a shape, branches of it are handed to workers, a fair share to each. Our playouts
that reach such a branch take the worker's last forecast of it, while the worker searches each of
its branches in proportion to how often that happened. No result depends on who is faster.
"""

import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.ai.search import Search
from pr_cli.ai.tree import ROOT, Branch, Tree
from pr_cli.api.position.reader import read_position
from pr_cli.api.position.writer import write_position
from pr_cli.coach import advice
from pr_cli.util.python_command import command_for

_ALONE = 100  # playouts for each process, before there is a shape to go by
_BRANCHES = 4  # for each process, about
_ROUND = 96  # playouts for each process between two exchanges

Request = tuple[list[dict[str, Any]] | None, list[int]]  # any new branches, and each one's playouts


def serve() -> None:
    """A worker's life: it ends when its input does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    trees: list[Search] = []
    with suppress(EOFError, BrokenPipeError):
        while True:
            positions, playouts = pickle.load(sys.stdin.buffer)
            if positions is not None:
                trees = [
                    advice.new_search(read_position(each, 0)[0], at_root=False)
                    for each in positions
                ]
            forecasts = [
                list(tree.run(count, False)) for tree, count in zip(trees, playouts, strict=True)
            ]
            sys.stdout.buffer.write(pickle.dumps(forecasts))


class _Worker:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command_for(__name__), stdin=pipe, stdout=pipe)
        self.stop = weakref.finalize(self, _stop, self._process)
        self.branches: list[Branch] = []

    def ask(self, request: Request) -> None:
        assert self._process.stdin
        with suppress(OSError):  # its end will be noticed
            self._process.stdin.write(pickle.dumps(request))
            self._process.stdin.flush()

    def hear(self) -> bool:
        """Whether it answered."""
        assert self._process.stdout
        try:
            forecasts = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            return False
        for branch, forecast in zip(self.branches, forecasts, strict=True):
            if forecast:
                branch.forecast = vec[i64](forecast)
        return True

    def give_back(self) -> None:
        while self.branches:
            self.branches.pop().forecast = vec[i64]()


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def _branches(tree: Tree, processes: int) -> list[Branch]:
    """Those of which none is under another, or has much of the visits; the most visited first."""
    found: list[Branch] = []
    large = tree.branches[:1]
    while large:
        for child in tree.children(large.pop().node):
            if branch := tree.branch(child):
                is_large = tree.visits(child) * processes * _BRANCHES > tree.visits(ROOT)
                (large if is_large else found).append(branch)
    return sorted(found, key=lambda branch: -tree.visits(branch.node))


def _in_proportion(playouts: int, demands: list[int]) -> list[int]:
    return [-(-playouts * demand // max(sum(demands), 1)) for demand in demands]


class SearchWorkers:
    """They start with the first search that is large enough."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._workers: list[_Worker] = []

    @contextmanager
    def sharing(self, search: Search, playouts: int) -> Iterator[Callable[[int], object]]:
        """A function that runs at least so many playouts of this search."""
        processes = self._count + 1

        def run(count: int) -> None:
            if any(worker.branches for worker in self._workers):
                self._run_round(search)
                return
            search.run(count, False)
            if self._count and _ALONE * processes <= search.playouts <= playouts // 2:
                self._hand_out(search.tree)

        try:
            yield run
        except BaseException:  # A worker may be in the middle of an answer.
            while self._workers:
                self._workers.pop().stop()
            raise
        for worker in self._workers:
            worker.give_back()

    def _hand_out(self, tree: Tree) -> None:
        """Each branch goes to whoever has least. We start with all that is too small to be one."""
        self._workers += [_Worker() for _ in range(self._count - len(self._workers))]
        branches = _branches(tree, self._count + 1)
        visits = {branch: int(tree.visits(branch.node)) for branch in branches}
        loads = [0] * self._count + [int(tree.visits(ROOT)) - sum(visits.values())]
        for branch in branches:
            least = loads.index(min(loads))
            loads[least] += visits[branch]
            if least < self._count:
                self._workers[least].branches.append(branch)
                branch.asked = 1
        for worker in self._workers:
            positions = [write_position(each.state, False) for each in worker.branches]
            shares = [visits[each] for each in worker.branches]
            worker.ask((positions, _in_proportion(min(sum(shares), 4 * _ROUND), shares)))
        self._hear()

    def _run_round(self, search: Search) -> None:
        for worker in self._workers:
            worker.ask(
                (None, _in_proportion(_ROUND, [int(each.asked) for each in worker.branches]))
            )
            for branch in worker.branches:
                branch.asked = 0
        search.run(_ROUND * (self._count + 1), False)
        self._hear()

    def _hear(self) -> None:
        """The branches of a worker that has died are ours again."""
        for worker in [worker for worker in self._workers if not worker.hear()]:
            worker.give_back()
            worker.stop()
            self._workers.remove(worker)

"""One search on several processes.

Each worker is sent a copy of the tree. In every round it then gets the reports of the others'
playouts in the round before, and its own part of this one. No result depends on who is faster.
"""

import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from typing import Any

from pr_cli.ai import rounds
from pr_cli.ai.search import Search
from pr_cli.coach import advice
from pr_cli.coach.packed_tree import packed, unpacked
from pr_cli.processes.worker import Worker, WorkerLostError

# A long round loses less time to the exchange, and a short one chooses its playouts better.
_ROUND_DIVISOR = 16  # a round has the tree's playouts over this
_MOST_PART = 256
_ALONE = 1_024  # playouts in a tree, below which rounds cost as much strength as they gain

# The tree if the search is new, the others' reports on the last round, and a part of this one.
_Round = tuple[Any, list[bytes], bytes]
_Worker = Worker[_Round, bytes]


def _playing_rounds() -> AbstractContextManager[Callable[[_Round], bytes]]:
    """Return a worker's service: it makes its part of a round, and answers with the report."""
    search: Search

    def play(request: _Round) -> bytes:
        nonlocal search
        copy, reports, part = request
        if copy:
            tree = unpacked(*copy)
            search = advice.new_search(tree.branches[0].state, known=tree)
        for report in reports:
            rounds.count(search.tree, report)
        return rounds.make(search.growth, part)

    return nullcontext(play)


def _close_all(workers: list[_Worker]) -> None:
    while workers:
        workers.pop().close()


class SearchWorkers:
    """They start with the first search that is large enough."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._workers: list[_Worker] = []
        self._reports: dict[_Worker | None, bytes] = {}  # of the last round; None made ours
        weakref.finalize(self, _close_all, self._workers)

    @contextmanager
    def sharing(self, search: Search) -> Iterator[Callable[[int], None]]:
        """A function that runs some playouts of this search: at most as many as it is told.

        Only the search's tree learns of those in rounds, and not its `visits` and `totals`.
        """

        def run(most: int) -> None:
            if self._count == 0 or search.playouts < _ALONE:
                advice.run_batch(search, most)
            else:
                playouts = search.playouts // _ROUND_DIVISOR
                self._run_round(search, min(playouts, _MOST_PART * (self._count + 1), most))

        self._reports = {}
        try:
            yield run
        except BaseException:  # A worker may be in the middle of an answer.
            _close_all(self._workers)
            raise

    def _run_round(self, search: Search, playouts: int) -> None:
        copy = None
        if not self._reports:  # It is the search's first round.
            with suppress(WorkerLostError):  # The search goes on with those that it has.
                while len(self._workers) < self._count:
                    self._workers.append(Worker(_playing_rounds))
            copy = packed(search.tree, search.tree.branches[:1])
        ours, *parts = rounds.divide(search.growth, playouts, len(self._workers) + 1)
        for worker, part in zip(self._workers, parts, strict=True):
            others = [report for maker, report in self._reports.items() if maker is not worker]
            worker.send((copy, others, part))
        self._reports = {None: rounds.make(search.growth, ours)}
        for worker in self._workers[:]:
            try:
                self._reports[worker] = worker.receive()
            except WorkerLostError:
                worker.close()
                self._workers.remove(worker)
            else:
                rounds.count(search.tree, self._reports[worker])

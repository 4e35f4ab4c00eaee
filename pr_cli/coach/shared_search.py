"""Running one search on several processes.

Processes cannot share a tree, so each worker is sent a copy of it, and the copies are kept in step
in *rounds*. We divide a round's playouts into *parts*, one for each worker and one for ourselves.
Each process makes its part and writes a *report* of it, which the others add to their copies. A
worker gets those reports along with its next part. `ai/rounds.py` makes the parts and the reports.

We wait for all reports of a round, and add them in a fixed order, so no result depends on which
process is faster. If a worker dies, the search goes on without it.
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

# A long round loses less time to messages, and a short one chooses its playouts better.
_ROUND_DIVISOR = 16  # a round has the tree's playouts so far, divided by this
_MAX_PLAYOUTS_PER_PART = 256
# A smaller tree is searched by us alone, since rounds would cost as much strength as they gain.
_MIN_PLAYOUTS_TO_SHARE = 1_024

# A request to a worker: the packed tree if the search is new and else None, the other processes'
# reports on the last round, and the worker's part of this round.
_Round = tuple[Any, list[bytes], bytes]
_Worker = Worker[_Round, bytes]


def _playing_rounds() -> AbstractContextManager[Callable[[_Round], bytes]]:
    """Return the function that a worker process serves, as a context manager for `Worker`.

    The function makes the worker's part of a round of playouts, and returns its report.
    """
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
    """The `count` workers that help with searches. They start when a search first needs them."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._workers: list[_Worker] = []
        # The reports on the last round, by worker. The key of our own report is None.
        self._reports: dict[_Worker | None, bytes] = {}
        weakref.finalize(self, _close_all, self._workers)

    @contextmanager
    def sharing(self, search: Search) -> Iterator[Callable[[int], None]]:
        """Yield a function `run(most)` that makes up to `most` playouts of `search`.

        It uses the workers once the tree is large enough. Playouts that are made in rounds update
        only the search's tree, and not its `visits` and `totals`, so its forecasts leave them out.
        """

        def run(most: int) -> None:
            if self._count == 0 or search.playouts < _MIN_PLAYOUTS_TO_SHARE:
                advice.run_batch(search, most)
            else:
                playouts = search.playouts // _ROUND_DIVISOR
                self._run_round(
                    search, min(playouts, _MAX_PLAYOUTS_PER_PART * (self._count + 1), most)
                )

        self._reports = {}
        try:
            yield run
        except BaseException:  # A worker may be in the middle of an answer.
            _close_all(self._workers)
            raise

    def _run_round(self, search: Search, playouts: int) -> None:
        """Make `playouts` playouts of `search`, divided between us and the workers."""
        copy = None
        if not self._reports:  # It is the search's first round.
            with suppress(WorkerLostError):  # We go on with the workers that did start.
                while len(self._workers) < self._count:
                    self._workers.append(Worker(_playing_rounds))
            copy = packed(search.tree, search.tree.branches[:1])
        ours, *parts = rounds.divide(search.growth, playouts, len(self._workers) + 1)
        for worker, part in zip(self._workers, parts, strict=True):
            others = [report for maker, report in self._reports.items() if maker is not worker]
            worker.send((copy, others, part))
            worker.flush()
        self._reports = {None: rounds.make(search.growth, ours)}
        for worker in self._workers[:]:
            try:
                self._reports[worker] = worker.receive()
            except WorkerLostError:
                worker.close()
                self._workers.remove(worker)
            else:
                rounds.count(search.tree, self._reports[worker])

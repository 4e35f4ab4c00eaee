"""One search on several processes.

Each worker is sent a copy of the tree. In every round it then gets the reports of the others'
playouts in the round before, and its own part of this one. No result depends on who is faster.
"""

import os
import pickle
import signal
import subprocess
import sys
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pr_cli.ai import rounds
from pr_cli.ai.search import Search
from pr_cli.coach import advice
from pr_cli.coach.packed_tree import packed, unpacked
from pr_cli.util.python_command import command_for

# A long round loses less time to the exchange, and a short one chooses its playouts better.
_ROUND_DIVISOR = 16  # a round has the tree's playouts over this
_MOST_PART = 256
_ALONE = 1_024  # playouts in a tree, below which rounds cost as much strength as they gain
_ENDED = (EOFError, OSError, pickle.UnpicklingError)  # what the other side's end raises


def serve() -> None:
    """A worker's life: it ends when its input does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, which ignores `process_group`
    # Unbuffered, a long answer is cut short if the process is stopped and continued.
    with suppress(*_ENDED), os.fdopen(sys.stdout.fileno(), "wb") as answers:
        while True:
            copy, reports, part = pickle.load(sys.stdin.buffer)
            if copy:
                tree = unpacked(*copy)
                search = advice.new_search(tree.branches[0].state, known=tree)
            for report in reports:
                rounds.count(search.tree, report)
            pickle.dump(rounds.make(search.growth, part), answers)
            answers.flush()


class _Worker:
    def __init__(self) -> None:
        pipe = subprocess.PIPE
        # In a group of its own, it does not hear the terminal's Ctrl-C.
        self._process = subprocess.Popen(
            command_for(__name__), stdin=pipe, stdout=pipe, process_group=0
        )
        self.stop = weakref.finalize(self, _stop, self._process)

    def ask(self, copy: object, reports: list[bytes], part: bytes) -> None:
        assert self._process.stdin
        with suppress(OSError):  # its end will be noticed
            pickle.dump((copy, reports, part), self._process.stdin)
            self._process.stdin.flush()

    def hear(self) -> bytes | None:
        """Its report, unless it has died."""
        assert self._process.stdout
        try:
            report: bytes = pickle.load(self._process.stdout)
        except _ENDED:
            return None
        return report


def _stop(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


class SearchWorkers:
    """They start with the first search that is large enough."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._workers: list[_Worker] = []
        self._reports: dict[_Worker | None, bytes] = {}  # of the last round; None made ours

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
            while self._workers:
                self._workers.pop().stop()
            raise

    def _run_round(self, search: Search, playouts: int) -> None:
        copy = None
        if not self._reports:  # It is the search's first round.
            self._workers += [_Worker() for _ in range(self._count - len(self._workers))]
            copy = packed(search.tree, search.tree.branches[:1])
        ours, *parts = rounds.divide(search.growth, playouts, len(self._workers) + 1)
        for worker, part in zip(self._workers, parts, strict=True):
            others = [report for maker, report in self._reports.items() if maker is not worker]
            worker.ask(copy, others, part)
        self._reports = {None: rounds.make(search.growth, ours)}
        for worker in self._workers[:]:
            report = worker.hear()
            if report is None:
                worker.stop()
                self._workers.remove(worker)
            else:
                rounds.count(search.tree, report)
                self._reports[worker] = report

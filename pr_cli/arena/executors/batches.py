"""Handing out games in batches, and putting the results back in the schedule's order."""

from collections.abc import Iterator
from itertools import islice
from typing import Final, Protocol

from pr_cli.arena.executors.runner import GameRunner, PlayedGame
from pr_cli.arena.schedule import Fixture

TICK: Final = 0.1  # seconds between looks at the workers

_GROWTH: Final = 8
# While a slow game holds up the log, the other workers may get only so many batches ahead.
_LEAD_A_WORKER: Final = 8


class Executor(Protocol):
    """Workers. Every game given to them comes back once, whatever happens to a worker."""

    batch_seconds: float  # long enough to make the cost of sending a batch small
    largest_batch: int  # in games, of which a logged one takes 30 KB

    @property
    def size(self) -> int: ...

    @property
    def has_room(self) -> bool: ...

    def submit(self, batch: list[Fixture]) -> None: ...

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        """Runs of consecutive games that have been finished since the last call, if any."""


class InlineExecutor:
    """Plays in this process."""

    batch_seconds = 0.0
    largest_batch = 1
    size = 1

    def __init__(self, runner: GameRunner) -> None:
        self._runner = runner
        self._batch: list[Fixture] = []

    @property
    def has_room(self) -> bool:
        return not self._batch

    def submit(self, batch: list[Fixture]) -> None:
        self._batch = batch

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        if not timeout:  # playing is the only way to wait
            return []
        batch, self._batch = self._batch, []
        return [list(map(self._runner.play, batch))]


def play_in_order(
    executor: Executor, fixtures: Iterator[Fixture], first: int, last: int, batch_size: int = 0
) -> Iterator[list[PlayedGame]]:
    """Play the fixtures, which are numbered from `first` to `last`, and yield runs of games.

    A game takes a millisecond or a minute, so batches start at one game and follow the clock,
    unless they are given a size.
    """
    finished: dict[int, list[PlayedGame]] = {}
    wanted, unsent, size = first, last - first + 1, 1
    while wanted <= last:
        is_awaited = wanted <= last - unsent and wanted not in finished
        for run in executor.collect(TICK if is_awaited else 0):
            finished[run[0].fixture.number] = run
            size = _batch_size(run, executor)
        while unsent and executor.has_room and len(finished) < _LEAD_A_WORKER * executor.size:
            # Towards the end the batches shrink, so that the workers finish together.
            fitting = min(size, 1 + unsent // (2 * executor.size))
            batch = list(islice(fixtures, batch_size or fitting))
            unsent -= len(batch)
            executor.submit(batch)
        if wanted in finished:
            run = finished.pop(wanted)
            wanted += len(run)
            yield run


def _batch_size(run: list[PlayedGame], executor: Executor) -> int:
    fitting = executor.batch_seconds * len(run) / (sum(played.seconds for played in run) or 1e-9)
    return max(1, min(int(fitting), _GROWTH * len(run), executor.largest_batch))

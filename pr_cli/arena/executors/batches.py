"""Handing out games in batches, and putting the results back in the schedule's order."""

from collections.abc import Iterator
from itertools import islice
from typing import Final, Protocol

from pr_cli.arena.executors.runner import GameRunner, PlayedGame
from pr_cli.arena.schedule import Fixture

POLL_SECONDS: Final = 0.1  # the longest single wait for a worker's results

_MAX_BATCH_GROWTH: Final = 8  # times the size of the batch that was measured
# Finished batches wait in memory while an earlier, slow one holds up the log.
_MAX_WAITING_BATCHES_PER_WORKER: Final = 8


class Executor(Protocol):
    """The interface of whatever plays batches of games: this process, workers or a cluster.

    Every game that is submitted is returned by `collect` exactly once, even if a worker is lost.
    """

    batch_seconds: float  # how long a batch should take, to make the cost of sending it small
    max_batch_games: int  # bounds the memory: a logged game takes 30 KB

    @property
    def size(self) -> int:
        """How many batches can be played at once."""

    @property
    def has_room(self) -> bool:
        """Whether a worker is free to take another batch."""

    def submit(self, batch: list[Fixture]) -> None:
        """Hand `batch` to a worker, without waiting for it to be played."""

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        """Return the batches finished since the last call. Wait up to `timeout` seconds for one."""


class InlineExecutor:
    """An `Executor` that plays in this process, during the call of `collect`."""

    batch_seconds = 0.0
    max_batch_games = 1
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
        if not timeout:  # The caller does not want to wait, and playing takes time.
            return []
        batch, self._batch = self._batch, []
        return [list(map(self._runner.play, batch))]


def play_in_order(
    executor: Executor, fixtures: Iterator[Fixture], first: int, last: int, batch_size: int = 0
) -> Iterator[list[PlayedGame]]:
    """Play `fixtures` on `executor`, and yield lists of played games in the order of their numbers.

    The fixtures are numbered from `first` to `last`. Every batch has `batch_size` games, if that is
    given. Otherwise, since a game may take a millisecond or a minute, batches start at one game and
    are then sized by how long the last one took. A batch that finishes early is held back until all
    the games before it have been yielded.
    """
    finished: dict[int, list[PlayedGame]] = {}
    wanted, unsent, size = first, last - first + 1, 1
    while wanted <= last:
        is_awaited = wanted <= last - unsent and wanted not in finished
        for run in executor.collect(POLL_SECONDS if is_awaited else 0):
            finished[run[0].fixture.number] = run
            size = _batch_size(run, executor)
        while (
            unsent
            and executor.has_room
            and len(finished) < _MAX_WAITING_BATCHES_PER_WORKER * executor.size
        ):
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
    """Return how many games the next batch for `executor` should have, by the time `run` took."""
    fitting = executor.batch_seconds * len(run) / (sum(played.seconds for played in run) or 1e-9)
    return max(1, min(int(fitting), _MAX_BATCH_GROWTH * len(run), executor.max_batch_games))

"""Playing a match in worker processes on this machine. A dead worker's games are played again."""

from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from functools import partial
from typing import Final

from pr_cli.arena.executors.batches import POLL_SECONDS
from pr_cli.arena.executors.runner import PlayedGame, RunSettings, open_runner
from pr_cli.arena.schedule import Fixture
from pr_cli.processes.child import FINISHING_TIME
from pr_cli.processes.pool import Pool
from pr_cli.processes.worker import WorkerLostError
from pr_cli.seats.base import SAVE_TIME
from pr_cli.util.errors import InputError

# A worker's time to exit: it waits for its bots' processes, then lets its own bots save.
CLOSING_SECONDS: Final = FINISHING_TIME + SAVE_TIME + 2
_MAX_ATTEMPTS: Final = 3


@contextmanager
def playing_batches(settings: RunSettings) -> Iterator[Callable[[list[Fixture]], list[PlayedGame]]]:
    """Yield the function with which a worker plays a batch of the match in `settings`."""
    with open_runner(settings) as runner:
        yield lambda batch: list(map(runner.play, batch))


class PoolExecutor:
    """An `Executor` that plays in `jobs` worker processes."""

    batch_seconds = 0.2
    max_batch_games = 100

    def __init__(self, settings: RunSettings, jobs: int) -> None:
        self.size = jobs
        self._is_isolated = settings.conditions.isolate
        self._pool = Pool(partial(playing_batches, settings), jobs, CLOSING_SECONDS)
        self._pending: dict[Future[list[PlayedGame]], tuple[list[Fixture], int]] = {}

    @property
    def has_room(self) -> bool:
        return len(self._pending) < self.size

    def submit(self, batch: list[Fixture], attempt: int = 1) -> None:
        """Hand `batch` to a worker. `attempt` is 1, plus the workers already lost on this batch."""
        self._pending[self._pool.submit(batch)] = batch, attempt

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        finished = wait(self._pending, timeout, FIRST_COMPLETED).done
        return [run for future in finished if (run := self._games_of(future))]

    def load_bots(self) -> None:
        """Start the workers, and wait until they have loaded the bots."""
        for _ in range(self.size):
            self.submit([])
        while self._pending:
            self.collect(POLL_SECONDS)

    def close(self) -> None:
        """End all the workers. Their bots get time to save, which Ctrl-C cuts short."""
        self._pool.close()

    def _games_of(self, future: Future[list[PlayedGame]]) -> list[PlayedGame]:
        """Return the games of a finished `future`, or none if its batch has to be played again."""
        batch, attempt = self._pending.pop(future)
        try:
            run = future.result()
        except WorkerLostError as loss:
            if attempt == _MAX_ATTEMPTS:
                doing = f"from game {batch[0].number} on" if batch else "loading the bots"
                hint = "" if self._is_isolated else "; drop --no-isolate to see if a bot crashes"
                raise InputError(
                    f"a worker process was lost {attempt} times {doing}: {loss}{hint}"
                ) from None
            self.submit(batch, attempt + 1)
            return []
        return [run[0]._replace(replayed=True), *run[1:]] if run and attempt > 1 else run


@contextmanager
def open_pool(settings: RunSettings, jobs: int) -> Iterator[PoolExecutor]:
    """Yield an executor whose `jobs` workers have loaded the bots in `settings`.

    Raise InputError if a bot cannot be loaded.
    """
    with closing(PoolExecutor(settings, jobs)) as pool:
        pool.load_bots()
        yield pool

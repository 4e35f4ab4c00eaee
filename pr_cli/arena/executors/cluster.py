"""Playing a match on a Dask cluster. `cluster_worker.py` is what its workers run."""

import pickle
import queue
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from math import inf
from pathlib import Path
from typing import Any, Final, NamedTuple

from pr_cli import __version__
from pr_cli.arena.executors.batches import POLL_SECONDS
from pr_cli.arena.executors.cluster_connection import check_versions, open_client
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.schedule import Fixture
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.output import print_notice

_RECOUNT_SECONDS: Final = 2.0  # between counts of the workers, which may come and go
_MAX_ATTEMPTS: Final = 3


class _Batch(NamedTuple):
    """Games that are sent to the cluster as one task.

    `worker` is the address of the worker that should play them, or None if any will do.
    """

    fixtures: list[Fixture]
    worker: str | None = None
    attempt: int = 1


def _task() -> Callable[[str, bytes], tuple[bytes, str]]:
    """Return the function that a Dask worker runs to play a batch.

    That function takes our version of pr-cli and a pickled request. It returns the pickled games
    and what their bots printed, or on a failure empty bytes and the reason. It is an inner function
    because Dask sends those by value, so that the scheduler needs no pr-cli installed.
    """

    def play_batch(version: str, request: bytes) -> tuple[bytes, str]:
        worker = import_module("distributed").get_worker()
        task = worker.state.tasks[worker.get_current_task()]
        try:
            if (theirs := import_module("pr_cli").__version__) != version:
                return b"", f"{worker.address}: it has pr-cli {theirs}, and the match has {version}"
            from pr_cli.arena.executors import cluster_worker

            # Dask only marks a task as cancelled, so the task has to look and stop by itself.
            return cluster_worker.play_batch(request, lambda: task.state == "cancelled")
        except Exception as error:  # Sent as text: the scheduler cannot unpickle our errors.
            return b"", f"{worker.address}: {error}"

    return play_batch


class ClusterExecutor:
    """An `Executor` that plays each batch as a task on a Dask cluster.

    Dask itself gives the batch of a lost worker to another. A task that fails is sent again, up to
    `_MAX_ATTEMPTS` times in all.
    """

    batch_seconds = 5.0  # each batch starts a Python of its own
    max_batch_games = 2_000

    def __init__(self, client: Any, settings: RunSettings) -> None:
        self._client = client
        self._settings = settings
        self._files = _bot_files(settings)
        self._pending: dict[Any, _Batch] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads: dict[str, int] | None = None  # by the address of the worker
        self._counted_at = -inf

    @property
    def size(self) -> int:
        """How many batches can be played at once: one for each worker thread, and at least one."""
        return sum(self._threads.values()) if self._threads else 1

    @property
    def has_room(self) -> bool:
        return len(self._pending) < self.size

    def submit(self, batch: list[Fixture]) -> None:
        self._send(_Batch(batch))

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        self._count_workers()
        try:
            future = self._finished.get(timeout=timeout)
        except queue.Empty:
            return []
        batch = self._pending.pop(future)
        reply, printed = _result_of(future)
        if not reply:
            if batch.attempt == _MAX_ATTEMPTS:
                raise InputError(f"a worker of the cluster cannot play: {printed}")
            self._send(batch._replace(attempt=batch.attempt + 1))
            return []
        if printed:
            print_notice(printed)
        run: list[PlayedGame] | InputError = pickle.loads(reply)
        if isinstance(run, InputError):
            raise InputError(f"on the cluster: {run}")
        return [run] if run else []

    def load_bots(self) -> None:
        """Wait for a worker, then have every worker check its pr-cli version and load the bots."""
        self._count_workers()
        while not self._threads:
            time.sleep(POLL_SECONDS)
            self._count_workers()
        for worker in self._threads:
            self._send(_Batch([], worker))
        while self._pending:
            self.collect(POLL_SECONDS)

    def _send(self, batch: _Batch) -> None:
        request = pickle.dumps((self._settings, self._files, batch.fixtures))
        where = {"workers": [batch.worker], "allow_other_workers": True} if batch.worker else {}
        with _reporting_lost_scheduler():
            future = self._client.submit(_task(), __version__, request, pure=False, **where)
        self._pending[future] = batch
        future.add_done_callback(self._finished.put)

    def _count_workers(self) -> None:
        """Update the list of workers if it is stale, and check the versions if a worker is new."""
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            before, self._counted_at = self._threads, time.monotonic()
            with _reporting_lost_scheduler():
                self._threads = threads = self._client.nthreads()
                is_new = before is None or threads.keys() - before.keys()
                versions = self._client.get_versions() if is_new else None
            if versions:
                check_versions(versions)
            if before != threads and not threads:
                print_notice("The cluster has no worker; waiting for one.")


def _result_of(future: Any) -> tuple[bytes, str]:
    """Return the result of the task `future`, or empty bytes and the reason if the task failed."""
    try:
        answer: tuple[bytes, str] = future.result()
    except Exception as error:  # Dask's errors have no common base class.
        return b"", str(error) or "it died"
    return answer


@contextmanager
def _reporting_lost_scheduler() -> Iterator[None]:
    """Turn any error that the block's calls to the scheduler raise into an InputError."""
    try:
        yield
    except Exception as error:  # A closed client raises a bare Exception.
        raise InputError(f"lost the connection to the cluster's scheduler ({error})") from None


def _bot_files(settings: RunSettings) -> dict[str, bytes]:
    """Return the contents, by path, of the single-file bots in `settings`, to send to the workers.

    A bot that is a folder is not sent: the workers must find it at the same path.
    """
    paths = {bot.target for bot in settings.plan.bots if bot.kind == "file" and not bot.folder}
    try:
        return {path: Path(path).read_bytes() for path in sorted(paths)}
    except OSError as error:
        raise file_error("read", error.filename, error) from None


@contextmanager
def open_cluster(settings: RunSettings, address: str) -> Iterator[ClusterExecutor]:
    """Yield an executor for the cluster at `address`, once it has loaded the bots in `settings`.

    Raise InputError if the cluster cannot be reached or cannot play them.
    """
    with open_client(address) as client:
        cluster = ClusterExecutor(client, settings)
        cluster.load_bots()
        yield cluster

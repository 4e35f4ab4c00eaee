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
from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.cluster_connection import check_versions, open_client
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.schedule import Fixture
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.output import print_notice

_RECOUNTING_PAUSE: Final = 2.0  # seconds; workers may come and go
_ATTEMPTS: Final = 3


class _Batch(NamedTuple):
    """`worker` is the address of the one that should play it, if that matters."""

    fixtures: list[Fixture]
    worker: str | None = None
    attempt: int = 1


def _task() -> Callable[[str, bytes], tuple[bytes, str]]:
    """Dask sends an inner function whole, so the scheduler needs no pr-cli of its own."""

    def play_batch(version: str, request: bytes) -> tuple[bytes, str]:
        worker = import_module("distributed").get_worker()
        task = worker.state.tasks[worker.get_current_task()]
        try:
            if (theirs := import_module("pr_cli").__version__) != version:
                return b"", f"{worker.address}: it has pr-cli {theirs}, and the match has {version}"
            from pr_cli.arena.executors import cluster_worker

            # Dask only marks a task as cancelled, and leaves it running.
            return cluster_worker.play_batch(request, lambda: task.state == "cancelled")
        except Exception as error:  # The scheduler could not unpickle one of ours.
            return b"", f"{worker.address}: {error}"

    return play_batch


class ClusterExecutor:
    """An `Executor`. Dask itself gives the batch of a lost worker to another."""

    batch_seconds = 5.0  # each batch starts a Python of its own
    largest_batch = 2_000

    def __init__(self, client: Any, settings: RunSettings) -> None:
        self._client = client
        self._settings = settings
        self._files = _bot_files(settings)
        self._out: dict[Any, _Batch] = {}
        self._back: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads: dict[str, int] | None = None  # by worker
        self._counted = -inf

    @property
    def size(self) -> int:
        return sum(self._threads.values()) if self._threads else 1

    @property
    def has_room(self) -> bool:
        return len(self._out) < self.size

    def submit(self, batch: list[Fixture]) -> None:
        self._send(_Batch(batch))

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        self._count_workers()
        try:
            future = self._back.get(timeout=timeout)
        except queue.Empty:
            return []
        batch = self._out.pop(future)
        reply, printed = _answer(future)
        if not reply:
            if batch.attempt == _ATTEMPTS:
                raise InputError(f"a worker of the cluster cannot play: {printed}")
            self._send(batch._replace(attempt=batch.attempt + 1))
            return []
        if printed:
            print_notice(printed)
        run: list[PlayedGame] | InputError = pickle.loads(reply)
        if isinstance(run, InputError):
            raise InputError(f"on the cluster: {run}")
        return [run] if run else []

    def try_bots(self) -> None:
        """Have every worker load them, which also compares its release of pr-cli with ours."""
        self._count_workers()
        while not self._threads:
            time.sleep(TICK)
            self._count_workers()
        for worker in self._threads:
            self._send(_Batch([], worker))
        while self._out:
            self.collect(TICK)

    def _send(self, batch: _Batch) -> None:
        request = pickle.dumps((self._settings, self._files, batch.fixtures))
        where = {"workers": [batch.worker], "allow_other_workers": True} if batch.worker else {}
        with _talking():
            future = self._client.submit(_task(), __version__, request, pure=False, **where)
        self._out[future] = batch
        future.add_done_callback(self._back.put)

    def _count_workers(self) -> None:
        if time.monotonic() - self._counted > _RECOUNTING_PAUSE:
            before, self._counted = self._threads, time.monotonic()
            with _talking():
                self._threads = threads = self._client.nthreads()
                is_new = before is None or threads.keys() - before.keys()
                versions = self._client.get_versions() if is_new else None
            if versions:
                check_versions(versions)
            if before != threads and not threads:
                print_notice("The cluster has no worker; waiting for one.")


def _answer(future: Any) -> tuple[bytes, str]:
    """No reply stands for a failure, which the text explains."""
    try:
        answer: tuple[bytes, str] = future.result()
    except Exception as error:  # Dask has an error of its own for each way to lose a task
        return b"", str(error) or "it died"
    return answer


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # as above; a closed client raises a bare Exception
        raise InputError(f"the cluster's scheduler is gone ({error})") from None


def _bot_files(settings: RunSettings) -> dict[str, bytes]:
    """A folder is not sent: workers must find it at the same path."""
    paths = {bot.target for bot in settings.plan.bots if bot.kind == "file" and not bot.folder}
    try:
        return {path: Path(path).read_bytes() for path in sorted(paths)}
    except OSError as error:
        raise file_error("read", error.filename, error) from None


@contextmanager
def open_cluster(settings: RunSettings, address: str) -> Iterator[ClusterExecutor]:
    """A cluster on which the bots have loaded. An InputError says why there is none."""
    with open_client(address) as client:
        cluster = ClusterExecutor(client, settings)
        cluster.try_bots()
        yield cluster

"""Playing a match on a Dask cluster. `cluster_worker.py` is what its workers run."""

import pickle
import queue
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from math import inf
from pathlib import Path
from typing import Any, Final

from pr_cli import __version__
from pr_cli.arena.executors.batches import TICK
from pr_cli.arena.executors.runner import PlayedGame, RunSettings
from pr_cli.arena.schedule import Fixture
from pr_cli.util.errors import InputError, file_error
from pr_cli.util.output import print_notice
from pr_cli.util.spelling import quoted

_CONNECTING_TIME: Final = 10.0
_RECOUNTING_PAUSE: Final = 2.0  # seconds; workers may come and go
_ATTEMPTS: Final = 3


def _task() -> Callable[[str, bytes], tuple[bytes, str]]:
    """Dask sends an inner function whole, so the scheduler needs no pr-cli of its own."""

    def play_batch(version: str, request: bytes) -> tuple[bytes, str]:
        # A Dask worker runs tasks as threads and may not fork, and a bot must not bring it down.
        import subprocess
        import sys
        import tempfile

        command = [sys.executable, "-P", "-m", "pr_cli.arena.executors.cluster_worker", version]
        with tempfile.TemporaryFile() as printed:
            done = subprocess.run(
                command, input=request, stdout=subprocess.PIPE, stderr=printed, check=False
            )
            printed.seek(max(0, printed.seek(0, 2) - 10_000))
            reply = b"" if done.returncode else done.stdout
            return reply, printed.read().decode(errors="replace").rstrip()

    return play_batch


class ClusterExecutor:
    """An `Executor`. Dask itself gives the batch of a lost worker to another."""

    batch_seconds = 5.0  # each batch starts a Python of its own
    largest_batch = 2_000

    def __init__(self, client: Any, settings: RunSettings) -> None:
        self._client = client
        self._settings = settings
        self._files = _bot_files(settings)
        self._out: dict[Any, tuple[list[Fixture], int]] = {}
        self._back: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads, self._counted = -1, -inf

    @property
    def size(self) -> int:
        return max(1, self._threads)

    @property
    def has_room(self) -> bool:
        return len(self._out) < self.size

    def submit(self, batch: list[Fixture], attempt: int = 1) -> None:
        request = pickle.dumps((self._settings, self._files, batch))
        with _talking():
            future = self._client.submit(_task(), __version__, request, pure=False)
        self._out[future] = (batch, attempt)
        future.add_done_callback(self._back.put)

    def collect(self, timeout: float) -> list[list[PlayedGame]]:
        self._count_workers()
        try:
            future = self._back.get(timeout=timeout)
        except queue.Empty:
            return []
        batch, attempt = self._out.pop(future)
        reply, printed = _answer(future)
        if not reply:
            if attempt == _ATTEMPTS:
                raise InputError(f"a worker of the cluster cannot play: {printed or 'it died'}")
            self.submit(batch, attempt + 1)
            return []
        if printed:
            print_notice(printed)
        run: list[PlayedGame] | InputError = pickle.loads(reply)
        if isinstance(run, InputError):
            raise InputError(f"on the cluster: {run}")
        return [run] if run else []

    def try_bots(self) -> None:
        """Have a worker load them."""
        self.submit([])
        while self._out:
            self.collect(TICK)

    def _count_workers(self) -> None:
        if time.monotonic() - self._counted > _RECOUNTING_PAUSE:
            before, self._counted = self._threads, time.monotonic()
            with _talking():
                self._threads = sum(self._client.nthreads().values())
            if before and not self._threads:
                print_notice("The cluster has no worker; waiting for one.")


def _answer(future: Any) -> tuple[bytes, str]:
    """No reply stands for a failure, which the text explains."""
    try:
        answer: tuple[bytes, str] = future.result()
    except Exception as error:  # Dask has an error of its own for each way to lose a task
        return b"", str(error)
    return answer


@contextmanager
def _talking() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # as above; a closed client raises a bare Exception
        raise InputError(f"the cluster's scheduler is gone ({error})") from None


def _bot_files(settings: RunSettings) -> dict[str, bytes]:
    paths = {bot.target for bot in settings.plan.bots if bot.kind == "file"}
    try:
        return {path: Path(path).read_bytes() for path in sorted(paths)}
    except OSError as error:
        raise file_error("read", error.filename, error) from None


@contextmanager
def open_cluster(settings: RunSettings, address: str) -> Iterator[ClusterExecutor]:
    """A cluster on which the bots have loaded. An InputError says why there is none."""
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise InputError("--cluster needs Dask: pip install 'puerto-rico-cli[cluster]'") from None
    if not address.strip():
        raise InputError("--cluster needs the scheduler's address, such as tcp://127.0.0.1:8786")
    try:
        client = distributed.Client(address.strip(), timeout=_CONNECTING_TIME, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None
    try:
        cluster = ClusterExecutor(client, settings)
        cluster.try_bots()
        yield cluster
    finally:
        with suppress(OSError):
            client.close()

"""Worker processes for slow jobs, such as a bot's search, which would block the event loop.

Each kind of job has a pool of its own, so that a quick job never queues behind a slow one. When the
cores are all busy, the system prefers the workers that more people are waiting for.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple, ParamSpec, Self, TypeVar

from pr_cli.processes.pool import Pool
from pr_cli.server.protocol import Refused
from pr_cli.util.language import Translatable, current_language, in_language
from pr_cli.util.output import warn

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Job = tuple[str, Callable[[], Any]]  # a language, and what to call in it
_MAX_POOL_SIZE = 4
_SLOW_BOTS = ("champion", "search")  # the others search little or not at all


class WorkerError(Exception):
    """Raised when a job has raised an exception, or its process has died."""


class Workers:
    """A pool of worker processes, for the event loop to await."""

    def __init__(self, size: int, niceness: int) -> None:
        """Make a pool of up to `size` workers, whose priority is `niceness` below the server's."""
        self._pool = Pool(partial(_job_service, niceness), size)

    async def run(self, job: Callable[_P, _T], *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        """Call `job` with the arguments in a worker, in the current language; return its result.

        Raise WorkerError if it fails. Cancelling the awaiting task cancels the job.
        """
        future = self._pool.submit((current_language(), partial(job, *arguments, **keywords)))
        try:
            result: _T = await asyncio.wrap_future(future)
        except Exception as error:
            raise WorkerError(repr(error)) from None
        return result

    async def answer(self, job: Callable[_P, _T], *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        """Do as `run` for a client that waits for the result, but raise Refused if `job` fails."""
        try:
            return await self.run(job, *arguments, **keywords)
        except WorkerError as error:
            warn(f"a worker has failed: {error}")
            raise Refused("failed", Translatable("the coach could not answer; try again")) from None

    async def close(self) -> None:
        """End the workers."""
        await asyncio.to_thread(self._pool.close)


class Pools(NamedTuple):
    """A host's pools of workers, one for each kind of job. A worker starts when it is needed."""

    quick_bots: Workers
    slow_bots: Workers
    hints: Workers
    verdicts: Workers  # on a move that a player is about to make, or has made in practice
    replays: Workers
    reviews: Workers

    @classmethod
    def for_this_machine(cls) -> Self:
        """Return pools whose sizes suit the number of cores."""
        size = max(2, min(_MAX_POOL_SIZE, (os.cpu_count() or 1) - 1))
        return cls(
            quick_bots=Workers(size, niceness=5),
            slow_bots=Workers(size, niceness=10),
            hints=Workers(size, niceness=15),
            verdicts=Workers(size, niceness=15),
            replays=Workers(1, niceness=10),
            reviews=Workers(1, niceness=19),
        )

    def for_bot(self, spelling: str) -> Workers:
        """Return the pool in which the shipped bot `spelling` thinks."""
        return self.slow_bots if spelling.partition("@")[0] in _SLOW_BOTS else self.quick_bots

    async def close(self) -> None:
        """End the workers of every pool."""
        await asyncio.gather(*[workers.close() for workers in self])


@contextmanager
def _job_service(niceness: int) -> Iterator[Callable[[_Job], Any]]:
    """Lower this worker's priority by `niceness`, and yield the function that runs its jobs."""
    if sys.platform != "win32":
        os.nice(niceness)
    yield _run_job


def _run_job(job: _Job) -> Any:
    """Call the function of `job` in the language of `job`, and return its result."""
    language, call = job
    with in_language(language):
        return call()

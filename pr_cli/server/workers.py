"""Worker processes for slow jobs, such as a bot's search, which would block the event loop."""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, ParamSpec, TypeVar

from pr_cli.processes.pool import Pool
from pr_cli.util.language import current_language, in_language

_P = ParamSpec("_P")
_T = TypeVar("_T")
_Job = tuple[str, Callable[[], Any]]  # a language, and what to call in it
_NICENESS = 10  # lowers a worker's priority, so that the server stays responsive


class WorkerError(Exception):
    """Raised when a job has raised an exception, or its process has died."""


class Workers:
    """A pool of worker processes, for the event loop to await."""

    def __init__(self, size: int) -> None:
        self._pool = Pool(_job_service, size)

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

    async def close(self) -> None:
        """End the workers."""
        await asyncio.to_thread(self._pool.close)


@contextmanager
def _job_service() -> Iterator[Callable[[_Job], Any]]:
    """Lower the priority of this worker process, and yield the function that runs its jobs."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    yield _run_job


def _run_job(job: _Job) -> Any:
    """Call the function of `job` in the language of `job`, and return its result."""
    language, call = job
    with in_language(language):
        return call()

"""The processes that do the thinking, so that the event loop never does."""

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
_NICENESS = 10  # on a busy machine the server comes first


class WorkerError(Exception):
    """The job has failed, or its process has died."""


class Workers:
    """A pool of worker processes, for the event loop to await."""

    def __init__(self, size: int) -> None:
        self._pool = Pool(_doing_jobs, size)

    async def run(self, job: Callable[_P, _T], *arguments: _P.args, **keywords: _P.kwargs) -> _T:
        """Return what `job` does in a worker, in the current language. Cancelling ends it."""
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
def _doing_jobs() -> Iterator[Callable[[_Job], Any]]:
    """Yield the function with which a worker does a job."""
    if sys.platform != "win32":
        os.nice(_NICENESS)
    yield _do


def _do(job: _Job) -> Any:
    language, call = job
    with in_language(language):
        return call()

"""Choosing who plays a match on this machine: worker processes, or this process alone."""

import multiprocessing
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from pr_cli.arena.executors.batches import Executor, InlineExecutor
from pr_cli.arena.executors.runner import RunSettings, open_runner
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.errors import InputError

MAX_JOBS: Final = 512


@contextmanager
def open_local_executor(settings: RunSettings, jobs: int | None) -> Iterator[Executor]:
    """By default a worker for each core that we may use.

    With one job, functions run in the caller's process, where their side effects are seen.
    """
    functions = [bot for bot in settings.plan.bots if bot.function is not None]
    bound = [bot.name for bot in functions if not _can_be_sent(bot)]
    if bound and jobs not in (None, 1):
        raise InputError(f"the function {bound[0]} cannot be imported by name, so it needs jobs=1")
    # A daemon, such as a worker of `multiprocessing.Pool`, may have no workers of its own.
    if bound or (functions and jobs == 1) or multiprocessing.current_process().daemon:
        with open_runner(settings) as runner:
            yield InlineExecutor(runner)
    else:
        from pr_cli.arena.executors.pool import open_pool

        with open_pool(settings, min(jobs or _cores(), settings.plan.games)) as pool:
            yield pool


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _can_be_sent(bot: SeatSpec) -> bool:
    from pr_cli.arena.executors.worker_process import FORKS

    # A worker that is not forked imports the main script again, and a notebook has none.
    if bot.target.startswith("__main__:") and not (
        FORKS or hasattr(sys.modules["__main__"], "__file__")
    ):
        return False
    try:
        pickle.dumps(bot)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True

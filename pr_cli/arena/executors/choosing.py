"""Choosing who plays a match: worker processes, this process alone, or a cluster."""

import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Final

import attrs

from pr_cli.arena.executors.batches import Executor, InlineExecutor
from pr_cli.arena.executors.fork import can_fork
from pr_cli.arena.executors.pool import open_pool
from pr_cli.arena.executors.runner import RunSettings, open_runner
from pr_cli.arena.executors.worker_process import OPEN_FILES_A_WORKER
from pr_cli.seats.python.sending import for_another_process, has_a_name, shares_a_module
from pr_cli.util.errors import InputError

MAX_JOBS: Final = 512
_OTHER_OPEN_FILES: Final = 24


def open_executor(
    settings: RunSettings, jobs: int | None, cluster: str | None
) -> AbstractContextManager[Executor]:
    if cluster is None:
        return _open_local_executor(settings, jobs)
    if jobs is not None:
        raise InputError("--jobs is for this machine; with --cluster, Dask's workers set the pace")
    from pr_cli.arena.executors.cluster import open_cluster

    sent = _for_workers(settings)
    if sent is None:
        raise InputError("a bot's function holds what cannot be pickled, so it cannot be sent")
    return open_cluster(sent, cluster)


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _open_local_executor(settings: RunSettings, jobs: int | None) -> Iterator[Executor]:
    """By default a worker for each core that we may use.

    Functions run in the caller's process, where their side effects are seen, with one job; and by
    default if one is a lambda or a closure. So do bots that a new Python would not see as it does.
    """
    functions = [bot for bot in settings.plan.bots if bot.function is not None]
    stays = bool(functions) and (
        jobs == 1 or (jobs is None and not all(map(has_a_name, functions)))
    )
    stays = stays or _is_in_a_pool()
    forks = not stays and can_fork()
    if forks:
        sent: RunSettings | None = settings
    else:
        stays = stays or any(map(shares_a_module, settings.plan.bots))
        sent = None if stays else _for_workers(settings)
    if sent is None:
        with open_runner(settings) as runner:
            yield InlineExecutor(runner)
    else:
        with open_pool(sent, _workers(jobs, settings.plan.games), forks) as pool:
            yield pool


def _for_workers(settings: RunSettings) -> RunSettings | None:
    """The settings as another process can take them, or None if a bot cannot leave this one."""
    bots = tuple(filter(None, map(for_another_process, settings.plan.bots)))
    if len(bots) < len(settings.plan.bots):
        return None
    return attrs.evolve(settings, plan=attrs.evolve(settings.plan, bots=bots))


def _is_in_a_pool() -> bool:
    """The workers of the caller's own `multiprocessing.Pool` have the cores among them already."""
    multiprocessing = sys.modules.get("multiprocessing")
    return multiprocessing is not None and multiprocessing.current_process().daemon


def _workers(jobs: int | None, games: int) -> int:
    wanted, most = min(jobs or usable_cores(), games), MAX_JOBS
    if sys.platform != "win32":
        import resource

        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if limit != resource.RLIM_INFINITY:
            most = max(1, (limit - _OTHER_OPEN_FILES) // OPEN_FILES_A_WORKER)
        if jobs and wanted > most:
            raise InputError(
                f"{jobs} jobs need more open files than the limit of {limit}, which allows {most}; "
                "use fewer jobs, or raise the limit with `ulimit -n`"
            )
    return min(wanted, most)

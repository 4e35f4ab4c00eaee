"""Choosing where a match is played: in worker processes, in this process, or on a cluster."""

import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Final

import attrs

from pr_cli.arena.executors.batches import Executor, InlineExecutor
from pr_cli.arena.executors.runner import RunSettings, open_runner
from pr_cli.processes.cores import usable_cores
from pr_cli.seats.python.sending import for_another_process, has_a_name
from pr_cli.util.errors import InputError
from pr_cli.util.text import plural

MAX_JOBS: Final = 512
_OPEN_FILES_PER_WORKER: Final = 4  # two pipes to it, one for its process group, and one to spare
_OTHER_OPEN_FILES: Final = 24


def open_executor(
    settings: RunSettings, jobs: int | None, cluster: str | None, warn: Callable[[str], object]
) -> AbstractContextManager[Executor]:
    """Return a context manager that gives the executor for the match in `settings`.

    `cluster` is the address of a Dask scheduler. Without one, `jobs` games are played at once on
    this machine. `warn` is called with a message if `jobs` is lowered to the number of cores.
    """
    if cluster is None:
        return _open_local_executor(settings, _capped_jobs(settings, jobs, warn))
    if jobs is not None:
        raise InputError("--jobs does not go with --cluster, which uses all the cluster's workers")
    from pr_cli.arena.executors.cluster import open_cluster

    sent = with_functions_sent(settings)
    if sent is None:
        raise InputError("a bot's function cannot be pickled, so it cannot be sent to the cluster")
    return open_cluster(sent, cluster)


def _capped_jobs(
    settings: RunSettings, jobs: int | None, warn: Callable[[str], object]
) -> int | None:
    """Return `jobs`, but no more than the cores if a bot could run out of time waiting for one.

    `settings` has the bots and their time limits. `warn` is told if the number is lowered.
    """
    conditions, cores = settings.conditions, usable_cores()
    has_users_bot = any(bot.kind != "shipped" for bot in settings.plan.bots)
    is_timed = conditions.clock or (conditions.move_time and has_users_bot)
    if not is_timed or jobs is None or jobs <= cores:
        return jobs
    warn(
        f"{jobs} jobs on {plural(cores, 'usable core')} could make bots lose on time, so "
        f"--jobs is {cores}; only a run with no time limit can have more jobs than cores"
    )
    return cores


@contextmanager
def _open_local_executor(settings: RunSettings, jobs: int | None) -> Iterator[Executor]:
    """Yield an executor with `jobs` worker processes, by default one for each core.

    The games are played in this process instead if there is only one job, if a bot's function
    cannot be sent to a worker, or if this process is itself a worker of a pool. Unless `jobs` is
    given, the same holds for a bot that is a lambda or a closure, since the caller may rely on its
    side effects.
    """
    workers = _worker_count(jobs, settings.plan.games)
    has_closure = jobs is None and not all(map(has_a_name, settings.plan.bots))
    plays_here = workers == 1 or has_closure or _is_in_a_pool()
    if sent := None if plays_here else with_functions_sent(settings):
        from pr_cli.arena.executors.pool import open_pool

        with open_pool(sent, workers) as pool:
            yield pool
    else:
        with open_runner(settings) as runner:
            yield InlineExecutor(runner)


def with_functions_sent(settings: RunSettings) -> RunSettings | None:
    """Return `settings` with the bots' functions pickled for a worker, or None if that fails."""
    bots = tuple(filter(None, map(for_another_process, settings.plan.bots)))
    if len(bots) < len(settings.plan.bots):
        return None
    return attrs.evolve(settings, plan=attrs.evolve(settings.plan, bots=bots))


def _is_in_a_pool() -> bool:
    """Return whether this process is a worker of the caller's own `multiprocessing.Pool`.

    That pool already keeps the cores busy, so more processes would gain nothing.
    """
    multiprocessing = sys.modules.get("multiprocessing")
    return multiprocessing is not None and multiprocessing.current_process().daemon


def _worker_count(jobs: int | None, games: int) -> int:
    """Return how many workers to start: `jobs` or one for each core, but no more than `games`.

    Each worker needs open files. If the system's limit allows fewer workers, the default is lowered
    to fit, while a stated `jobs` raises InputError.
    """
    wanted, allowed = min(jobs or usable_cores(), games), MAX_JOBS
    if sys.platform != "win32":
        import resource

        limit = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        if limit != resource.RLIM_INFINITY:
            allowed = max(1, (limit - _OTHER_OPEN_FILES) // _OPEN_FILES_PER_WORKER)
        if jobs and wanted > allowed:
            raise InputError(
                f"{jobs} jobs need more open files than the limit of {limit}, which allows "
                f"{allowed}; use fewer jobs, or raise the limit with `ulimit -n`"
            )
    return min(wanted, allowed)

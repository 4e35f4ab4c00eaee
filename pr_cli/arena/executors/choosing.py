"""Choosing who plays a match: worker processes, this process alone, or a cluster."""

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
_OPEN_FILES_A_WORKER: Final = 4  # its two pipes and its group's, and one to spare
_OTHER_OPEN_FILES: Final = 24


def open_executor(
    settings: RunSettings, jobs: int | None, cluster: str | None, warn: Callable[[str], object]
) -> AbstractContextManager[Executor]:
    """Return what plays `settings`: `jobs` at once, or `cluster`. `warn` hears of fewer jobs."""
    if cluster is None:
        return _open_local_executor(settings, _uncrowded(settings, jobs, warn))
    if jobs is not None:
        raise InputError("--jobs is for this machine; with --cluster, Dask's workers set the pace")
    from pr_cli.arena.executors.cluster import open_cluster

    sent = with_functions_sent(settings)
    if sent is None:
        raise InputError("a bot's function holds what cannot be pickled, so it cannot be sent")
    return open_cluster(sent, cluster)


def _uncrowded(
    settings: RunSettings, jobs: int | None, warn: Callable[[str], object]
) -> int | None:
    """Return `jobs`, but no more than the cores if bots could lose on time by waiting for one."""
    conditions, cores = settings.conditions, usable_cores()
    has_users_bot = any(bot.kind != "shipped" for bot in settings.plan.bots)
    is_timed = conditions.clock or (conditions.move_time and has_users_bot)
    if not is_timed or jobs is None or jobs <= cores:
        return jobs
    warn(
        f"{jobs} jobs on {plural(cores, 'usable core')} could make bots lose on time, so "
        f"--jobs is {cores}; with no time limit it is left as it is"
    )
    return cores


@contextmanager
def _open_local_executor(settings: RunSettings, jobs: int | None) -> Iterator[Executor]:
    """Yield `jobs` workers, by default one for each core. One job is played in this process.

    So is a match with a function that cannot be sent, and by default one with a lambda or a
    closure, whose side effects the caller may well be waiting for.
    """
    workers = _workers(jobs, settings.plan.games)
    has_closure = jobs is None and not all(map(has_a_name, settings.plan.bots))
    stays = workers == 1 or has_closure or _is_in_a_pool()
    if sent := None if stays else with_functions_sent(settings):
        from pr_cli.arena.executors.pool import open_pool

        with open_pool(sent, workers) as pool:
            yield pool
    else:
        with open_runner(settings) as runner:
            yield InlineExecutor(runner)


def with_functions_sent(settings: RunSettings) -> RunSettings | None:
    """Return `settings` as another process can take them, or None if a bot cannot leave ours."""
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
            most = max(1, (limit - _OTHER_OPEN_FILES) // _OPEN_FILES_A_WORKER)
        if jobs and wanted > most:
            raise InputError(
                f"{jobs} jobs need more open files than the limit of {limit}, which allows {most}; "
                "use fewer jobs, or raise the limit with `ulimit -n`"
            )
    return min(wanted, most)

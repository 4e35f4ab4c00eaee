"""Choosing who plays a match: worker processes, this process alone, or a cluster."""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Final

import attrs

from pr_cli.arena.executors.batches import Executor, InlineExecutor
from pr_cli.arena.executors.runner import RunSettings, open_runner
from pr_cli.processes.cores import usable_cores
from pr_cli.seats.python.sending import for_another_process, has_a_name
from pr_cli.util.errors import InputError

MAX_JOBS: Final = 512
_OPEN_FILES_A_WORKER: Final = 4  # its two pipes and its group's, and one to spare
_OTHER_OPEN_FILES: Final = 24


def open_executor(
    settings: RunSettings, jobs: int | None, cluster: str | None
) -> AbstractContextManager[Executor]:
    if cluster is None:
        return _open_local_executor(settings, jobs)
    if jobs is not None:
        raise InputError("--jobs is for this machine; with --cluster, Dask's workers set the pace")
    from pr_cli.arena.executors.cluster import open_cluster

    sent = with_functions_sent(settings)
    if sent is None:
        raise InputError("a bot's function holds what cannot be pickled, so it cannot be sent")
    return open_cluster(sent, cluster)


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

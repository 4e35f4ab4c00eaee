"""Analysing logged games, with their decisions shared out among worker processes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial

from pr_cli.api.weights import shipped_weights
from pr_cli.coach.analysis import Analysis, Judge, Request
from pr_cli.coach.verdicts import DEFAULT_PLAYOUTS, Verdict
from pr_cli.processes.cores import usable_cores
from pr_cli.processes.pool import Pool
from pr_cli.processes.worker import WorkerLostError

# A progress function is given the numbered verdicts and their total, and passes them on.
Progress = Callable[[Iterable[tuple[int, Verdict]], int], Iterable[tuple[int, Verdict]]]

_MIN_PLAYOUTS_A_WORKER = 8 * DEFAULT_PLAYOUTS  # fewer take less time than starting a worker


def analyses(
    requests: Sequence[Request],
    playouts: int | None = None,
    jobs: int | None = None,
    progress: Progress = lambda verdicts, _total: verdicts,
) -> list[Analysis]:
    """Return an analysis for each of `requests`, searching `playouts` at each decision.

    The result is the same for any number of `jobs`. The verdicts pass through `progress`, which may
    draw a bar.
    """
    playouts = playouts or DEFAULT_PLAYOUTS
    shipped_weights()  # so that unusable ones are refused here, and not in each worker
    judge = Judge(requests, playouts)
    tasks = len(judge.decisions)
    jobs = min(tasks, jobs or min(usable_cores(), tasks * playouts // _MIN_PLAYOUTS_A_WORKER))
    with closing(Pool(partial(_judging, requests, playouts), max(jobs, 1))) as pool:
        verdicts = _shared(judge, pool) if jobs > 1 else enumerate(map(judge, range(tasks)))
        return judge.analyses(dict(progress(verdicts, tasks)))


def _judging(requests: Sequence[Request], playouts: int) -> AbstractContextManager[Judge]:
    """Return the function that a worker process serves, as a context manager for `Pool`.

    The function takes the index of a decision of `requests`, and returns the verdict on it.
    """
    return nullcontext(Judge(requests, playouts))


def _shared(judge: Judge, pool: Pool[int, Verdict]) -> Iterator[tuple[int, Verdict]]:
    """Yield the index and the verdict of each decision of `judge`, as `pool` finishes them.

    A decision whose worker has died is judged in this process.
    """
    tasks = {pool.submit(task): task for task in range(len(judge.decisions))}
    for future in as_completed(tasks):
        is_lost = isinstance(future.exception(), WorkerLostError)
        yield tasks[future], judge(tasks[future]) if is_lost else future.result()

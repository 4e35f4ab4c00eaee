"""Analysing games on every core, under a progress bar."""

from collections.abc import Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import AbstractContextManager, closing, nullcontext
from functools import partial

from tqdm import tqdm

from pr_cli.api.weights import shipped_weights
from pr_cli.coach.analysis import DEFAULT_PLAYOUTS, Analysis, Judge, Request, Verdict
from pr_cli.logs.games import LoggedGame
from pr_cli.processes.cores import usable_cores
from pr_cli.processes.pool import Pool
from pr_cli.processes.worker import WorkerLostError

_WORTH_A_WORKER = 8 * DEFAULT_PLAYOUTS  # playouts; fewer take less time than starting one
_BAR = "{percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"


def analyzed(game: LoggedGame) -> Analysis:
    return analyses([Request(game, range(len(game.seats)))])[0]


def analyses(
    requests: Sequence[Request],
    playouts: int | None = None,
    jobs: int | None = None,
    with_bar: bool = True,
) -> list[Analysis]:
    """Judge `requests` at `playouts` a decision, with the same result for any number of `jobs`.

    `with_bar` draws the progress on stderr, if that is a terminal.
    """
    playouts = playouts or DEFAULT_PLAYOUTS
    shipped_weights()  # so that unusable ones are refused here, and not in each worker
    judge = Judge(requests, playouts)
    tasks = len(judge.decisions)
    jobs = min(tasks, jobs or min(usable_cores(), tasks * playouts // _WORTH_A_WORKER))
    with closing(Pool(partial(_judging, requests, playouts), max(jobs, 1))) as pool:
        verdicts = _shared(judge, pool) if jobs > 1 else enumerate(map(judge, range(tasks)))
        if not with_bar:  # even a disabled bar makes a semaphore, which a killed worker leaks
            return judge.analyses(dict(verdicts))
        return judge.analyses(
            dict(tqdm(verdicts, total=tasks, leave=False, disable=None, bar_format=_BAR))
        )


def _judging(requests: Sequence[Request], playouts: int) -> AbstractContextManager[Judge]:
    """Return a worker's service: it answers the number of a decision with its verdict."""
    return nullcontext(Judge(requests, playouts))


def _shared(judge: Judge, pool: Pool[int, Verdict]) -> Iterator[tuple[int, Verdict]]:
    """Yield the number and the verdict of each decision of `judge`, as `pool` finishes them."""
    tasks = {pool.submit(task): task for task in range(len(judge.decisions))}
    for future in as_completed(tasks):
        is_lost = isinstance(future.exception(), WorkerLostError)
        yield tasks[future], judge(tasks[future]) if is_lost else future.result()

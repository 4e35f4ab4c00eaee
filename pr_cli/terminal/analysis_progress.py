"""Analysing games on every core, under a progress bar."""

from collections.abc import Sequence
from functools import partial

from tqdm import tqdm

from pr_cli.api.weights import shipped_weights
from pr_cli.arena.executors.choosing import usable_cores
from pr_cli.arena.executors.tasks import open_workers, results
from pr_cli.coach.analysis import DEFAULT_PLAYOUTS, Analysis, Judge, Request
from pr_cli.logs.games import LoggedGame

_WORTH_A_WORKER = 8 * DEFAULT_PLAYOUTS  # playouts; fewer take less time than starting one
_BAR = "{percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"


def analyzed(game: LoggedGame) -> Analysis:
    return analyses([Request(game, range(len(game.seats)))])[0]


def analyses(
    requests: Sequence[Request], playouts: int | None = None, jobs: int | None = None
) -> list[Analysis]:
    """They are the same for any number of jobs. The bar goes to stderr, if that is a terminal."""
    playouts = playouts or DEFAULT_PLAYOUTS
    shipped_weights()  # so that unusable ones are refused here, and not in each worker
    make = partial(Judge, requests, playouts)
    judge = make()
    tasks = len(judge.decisions)
    jobs = min(tasks, jobs or min(usable_cores(), tasks * playouts // _WORTH_A_WORKER))
    # The workers come first: the bar starts a thread, beside which there is no forking.
    with open_workers(make, jobs if jobs > 1 else 0) as workers:
        verdicts = results(judge, tasks, workers)
        return judge.analyses(
            dict(tqdm(verdicts, total=tasks, leave=False, disable=None, bar_format=_BAR))
        )

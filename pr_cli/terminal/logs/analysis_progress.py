"""Analysing games for a command, with a progress bar on stderr if that is a terminal."""

from collections.abc import Iterable, Sequence

from tqdm import tqdm

from pr_cli.coach import judging
from pr_cli.coach.analysis import Analysis, Request
from pr_cli.coach.verdicts import Verdict
from pr_cli.logs.games import LoggedGame

_BAR = "{percentage:3.0f}%|{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"


def analyzed(game: LoggedGame) -> Analysis:
    """Return the analysis of every seat of `game`."""
    return analyses([Request(game, range(len(game.seats)))])[0]


def analyses(
    requests: Sequence[Request], playouts: int | None = None, jobs: int | None = None
) -> list[Analysis]:
    """Return `judging.analyses` of `requests` at `playouts` on `jobs` cores, drawing a bar."""
    return judging.analyses(requests, playouts, jobs, _with_bar)


def _with_bar(verdicts: Iterable[tuple[int, Verdict]], total: int) -> Iterable[tuple[int, Verdict]]:
    return tqdm(verdicts, total=total, leave=False, disable=None, bar_format=_BAR)

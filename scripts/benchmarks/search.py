"""The champion's search: its speed, and its time a decision at default strength."""

import time
from collections.abc import Iterator
from statistics import fmean, median, quantiles

from benchmarks.timing import Row
from pr_cli import Game, load_bot, rank_moves
from pr_cli.coach.advice import DEFAULT_PLAYOUTS

_GAMES = 5


def _figures_of(game: Game) -> tuple[float, float, float]:
    # One champion for all seats would inherit more of its tree than it does at a real table.
    champions = [load_bot("champion") for _ in range(game.players)]
    decisions, searches = [], []
    while not game.over:
        view = game.view(game.seat)
        start = time.process_time()
        move = champions[game.seat].choose(view)
        decisions.append(time.process_time() - start)
        if view.decision == "role":
            rank_moves(view)
            searches.append(time.process_time() - start - decisions[-1])
        game.play(move)
    return fmean(searches), fmean(decisions), quantiles(decisions, n=20)[-1]


def measure() -> Iterator[Row]:
    games = [_figures_of(Game(4, seed)) for seed in range(_GAMES)]
    search, mean, hard = map(median, zip(*games, strict=True))
    yield Row("search of a role choice", DEFAULT_PLAYOUTS / search, "playouts per CPU-second")
    yield Row("champion, mean move", mean * 1000, "ms")
    yield Row("champion, hard move (95th percentile)", hard * 1000, "ms")

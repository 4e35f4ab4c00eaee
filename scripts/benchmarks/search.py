"""The champion's search: its speed, and its time a decision at default strength."""

import time
from collections.abc import Iterator
from statistics import fmean, quantiles

from benchmarks.timing import Row
from pr_cli import Game, load_bot, rank_moves
from pr_cli.coach.advice import DEFAULT_PLAYOUTS


def measure() -> Iterator[Row]:
    game, champion = Game(4, 0), load_bot("champion")
    decisions, searches = [], []
    while not game.over:
        view = game.view(game.seat)
        start = time.process_time()
        move = champion.choose(view)
        decisions.append(time.process_time() - start)
        if view.decision == "role":
            rank_moves(view)
            searches.append(time.process_time() - start - decisions[-1])
        game.play(move)
    yield Row(
        "search of a role choice", DEFAULT_PLAYOUTS / fmean(searches), "playouts per CPU-second"
    )
    yield Row("champion, mean move", fmean(decisions) * 1000, "ms")
    yield Row("champion, hard move (95th percentile)", quantiles(decisions, n=20)[-1] * 1000, "ms")

"""Benchmarks of the champion's search: speed, time per decision, and what a second core gains."""

import time
from collections.abc import Iterator
from statistics import fmean, median, quantiles

from benchmarks.timing import Row
from pr_cli import Game, load_bot, rank_moves
from pr_cli.api.game import view_with_chips
from pr_cli.coach.advice import DEFAULT_PLAYOUTS, Budget, new_search, spend
from pr_cli.coach.champion import USUAL_PLAYOUTS
from pr_cli.coach.shared_search import SearchWorkers
from pr_cli.core.state import State
from pr_cli.processes.cores import usable_cores

_GAMES = 5
_SAMPLE_STEP = 8  # the second job is timed on every eighth role choice


def _figures_of(game: Game) -> tuple[float, float, float]:
    """Have champions play `game`, and return three times in CPU seconds.

    They are the mean time of `rank_moves` at a role choice, the mean time of a champion's decision,
    and the 95th percentile of those decisions.
    """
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


def _role_choices(game: Game) -> Iterator[State]:
    """Have the bot `hard` play `game`, and yield the state at each choice of a role."""
    bot = load_bot("hard")
    while not game.over:
        view = game.view(game.seat)
        if view.decision == "role":
            yield view_with_chips(view)
        game.play(bot.choose(view))


def _seconds_for(playouts: int, state: State, workers: SearchWorkers) -> float:
    """Return the wall-clock time of a search of `playouts` from `state`, shared with `workers`."""
    search, start = new_search(state), time.perf_counter()
    with workers.sharing(search) as run:
        spend(Budget(playouts), search, run, hasty=False)
    return time.perf_counter() - start


def _gains_of_a_second_job() -> Iterator[Row]:
    states = [state for seed in range(_GAMES) for state in _role_choices(Game(4, seed))]
    alone, shared = SearchWorkers(0), SearchWorkers(1)
    _seconds_for(USUAL_PLAYOUTS, states[0], shared)  # starts the worker, which is not timed
    for playouts in USUAL_PLAYOUTS, 100_000:
        gain = median(
            _seconds_for(playouts, state, alone) / _seconds_for(playouts, state, shared)
            for state in states[::_SAMPLE_STEP]
        )
        yield Row(f"speed of {playouts:,} playouts with two jobs, beside one", gain, "times")


def measure() -> Iterator[Row]:
    games = [_figures_of(Game(4, seed)) for seed in range(_GAMES)]
    search, mean, hard = map(median, zip(*games, strict=True))
    yield Row("search of a role choice", DEFAULT_PLAYOUTS / search, "playouts per CPU-second")
    yield Row("champion, mean move", mean * 1000, "ms")
    yield Row("champion, hard move (95th percentile)", hard * 1000, "ms")
    if usable_cores() > 1:
        yield from _gains_of_a_second_job()

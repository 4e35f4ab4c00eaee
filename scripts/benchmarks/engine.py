"""Benchmarks of the bare engine with four players: playouts, calls from Python, and memory."""

import random
import tracemalloc
from collections.abc import Callable, Iterator

from benchmarks.signature import BASE, EXPANSIONS, signature
from benchmarks.timing import Row, per_cpu_second
from pr_cli import Game, Rules
from pr_cli.api.is_compiled import COMPILED

_SCALE = 100 if COMPILED else 1  # multiplies the size of a batch, so that both builds take a while


def _playouts(rules: Rules, policy: str = "random") -> int:
    """Play a batch of games under `rules` to the end with `policy`, and return their number."""
    for seed in range(40 * _SCALE):
        Game(4, seed, rules).playout(policy=policy)
    return 40 * _SCALE


def _loop() -> int:
    """Play a batch of random games move by move from Python, and return their number."""
    rng = random.Random(0)
    for seed in range(10 * _SCALE):
        game = Game(4, seed)
        while not game.over:
            game.play(rng.choice(game.legal))
    return 10 * _SCALE


def _midgame(seed: int = 0) -> Game:
    """Return the game of `seed` after random moves up to round 10."""
    game, rng = Game(4, seed), random.Random(0)
    while game.round < 10:
        game.play(rng.choice(game.legal))
    return game


def _calls(method: Callable[[], object], count: int) -> int:
    """Call `method` `count` times, and return `count`."""
    for _ in range(count):
        method()
    return count


def _evaluations() -> Callable[[], int]:
    """Return a job that evaluates 50 positions in rotation, and returns its number of calls.

    One position would flatter the network, which is quicker when little has changed since its last
    call.
    """
    games = [_midgame(seed) for seed in range(50)]
    return lambda: len([game.evaluate() for _ in range(2 * _SCALE) for game in games])


def _previews() -> Callable[[], int]:
    """Return a job that previews all seven roles in 50 games, and returns how often it did so."""
    games = [Game(4, seed) for seed in range(50)]
    for seed, game in enumerate(games):
        game.playout(policy="greedy", rounds=4 + seed % 8)
    views = [game.view(game.seat) for game in games] * _SCALE
    return lambda: sum(len([view.preview(move) for move in view.legal]) // 7 for view in views)


def _bytes_a_game(count: int = 200) -> float:
    """Return the mean memory in bytes of `count` games in mid-play."""
    tracemalloc.start()
    games = [_midgame() for _ in range(count)]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(games)


def measure() -> Iterator[Row]:
    game, everything = _midgame(), Rules("random", nobles=True)
    base, expanded, greedy, loop, copies, keys, evaluations, previews = per_cpu_second(
        lambda: _playouts(Rules()),
        lambda: _playouts(everything),
        lambda: _playouts(Rules(), "greedy"),
        _loop,
        lambda: _calls(game.copy, 4000 * _SCALE),
        lambda: _calls(game.key, 1000 * _SCALE),
        _evaluations(),
        _previews(),
    )
    yield Row("Game().playout()", base, "games per CPU-second")
    yield Row("the same with random buildings and nobles", expanded, "games per CPU-second")
    yield Row('Game().playout(policy="greedy")', greedy, "games per CPU-second")
    yield Row("a loop of game.play(rng.choice(game.legal))", loop, "games per CPU-second")
    yield Row("Game.copy()", copies, "per CPU-second")
    yield Row("Game.key()", keys, "per CPU-second")
    yield Row("Game.evaluate()", evaluations, "per CPU-second")
    yield Row("View.preview() of all seven roles", 1e6 / previews, "µs", "under 100")
    yield Row("a Game in memory", _bytes_a_game(), "bytes", "under 4,096")
    yield Row("signature of base games", signature(BASE), "")
    yield Row("signature of games with expansions", signature(EXPANSIONS), "")

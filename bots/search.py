"""Monte Carlo search: tries each move, plays on at random to the end, and keeps the best."""

from math import inf
from time import perf_counter

from pr_cli import Game, View, load_bot

DEFAULT_PLAYOUTS = 300
# Random players waste whatever pays off slowly, so their verdict is a rough one. We leave
# greedy's move only for one that does better by this many points a game.
HEAD_START = 2.0


class Bot:
    """Searches each decision for `playouts` games or `time` seconds, whichever runs out first.

    Every move is tried at least once. Without `time`, the same seed gives the same game.
    """

    def __init__(self, playouts: int | None = None, time: float | None = None) -> None:
        for name, limit in ("playouts", playouts), ("time", time):
            if limit is not None and not (type(limit) in (int, float) and 0 < limit < inf):
                raise ValueError(f"{name} must be a number above 0, not {limit!r}")
        self.playouts = playouts or (inf if time else DEFAULT_PLAYOUTS)
        self.time = time or inf
        self.adviser = load_bot("greedy")

    def choose(self, view: View) -> str:
        deadline = perf_counter() + self.time
        advice = self.adviser.choose(view)
        if view.decision == "mayor":  # One colonist's place is lost in the noise of a random game.
            return advice
        totals = dict.fromkeys(view.legal, 0.0)
        played = 0
        while True:
            # One guess at the hidden stack. Its copies share their luck, so moves compare fairly.
            guess = view.sample()
            for move in totals:
                game = guess.copy()
                game.play(move)
                game.playout()
                totals[move] += lead(game, view.seat)
            totals[advice] += HEAD_START
            played += len(totals)
            if played >= self.playouts or perf_counter() >= deadline:
                return max(totals, key=totals.__getitem__)


def lead(game: Game, seat: int) -> float:
    """Points above the table's average: a steadier guide than who won a random game."""
    scores = game.scores
    return scores[seat] - sum(scores) / len(scores)

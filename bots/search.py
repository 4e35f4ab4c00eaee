"""Monte Carlo search: tries each move, plays on to the end many times, and keeps the best.

Random play is quick, but it wastes whatever pays off slowly. So `greedy` plays every seat for the
next few rounds, and only the rest of the game is random.
"""

from math import inf
from statistics import fmean
from time import perf_counter

from pr_cli import Game, View, load_bot

DEFAULT_PLAYOUTS = 400
GREEDY_ROUNDS = 3
PLAYOUTS_A_TRIAL = 20
DECISIONS_AHEAD = 40  # that a clock has to last for
RESERVE = 1.0  # seconds
# The verdict is a rough one: we leave greedy's move only for one that gains this many points.
HEAD_START = 1.0


class Bot:
    """Searches each decision for `playouts` games or `time` seconds, whichever runs out first.

    Every move gets at least one trial. Without `time`, the same seed gives the same game.
    """

    def __init__(self, playouts: int | None = None, time: float | None = None) -> None:
        for name, limit in ("playouts", playouts), ("time", time):
            if limit is not None and not (type(limit) in (int, float) and 0 < limit < inf):
                raise ValueError(f"{name} must be a number above 0, not {limit!r}")
        self.playouts = playouts or (inf if time else DEFAULT_PLAYOUTS)
        self.time = time or inf
        self.greedy = load_bot("greedy")

    def choose(self, view: View) -> str:
        deadline = perf_counter() + min(self.time, (view.time_left or inf) / DECISIONS_AHEAD)
        advice = self.greedy.choose(view)
        # One colonist's place is lost in the noise, and even one trial of each move takes a while.
        if view.decision == "mayor" or (view.time_left or inf) < RESERVE:
            return advice
        totals = dict.fromkeys(view.legal, 0.0)
        played = 0
        while True:
            # One guess at the hidden stack. Its copies share their luck, so moves compare fairly.
            guess = view.sample()
            for move in totals:
                totals[move] += self.trial(guess.copy(), move)
            totals[advice] += HEAD_START
            played += len(totals) * PLAYOUTS_A_TRIAL
            if played >= self.playouts or perf_counter() >= deadline:
                return max(totals, key=totals.__getitem__)

    def trial(self, game: Game, move: str) -> float:
        """How well the game ends, on average, for the seat that makes this move."""
        seat, horizon = game.seat, game.round + GREEDY_ROUNDS
        game.play(move)
        while not game.over and game.round < horizon:
            game.play(self.greedy.choose(game.view(game.seat)))
        return fmean(final_lead(game.copy(), seat, seed) for seed in range(PLAYOUTS_A_TRIAL))


def final_lead(game: Game, seat: int, seed: int) -> float:
    """Points above the table's average after random play: a steadier guide than who won."""
    game.playout(seed)
    scores: list[float] = game.scores
    return scores[seat] - fmean(scores)

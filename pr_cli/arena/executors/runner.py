"""Playing a match's games in this process, which is what a worker of any kind does."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final, NamedTuple

import attrs

from pr_cli.api.outcome import Outcome
from pr_cli.arena.plan import Plan
from pr_cli.arena.schedule import Fixture
from pr_cli.logs.lines import game_line
from pr_cli.seats.base import MOVE_TIME, Seat
from pr_cli.seats.loop import play_game
from pr_cli.seats.seating import open_seats
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.table.table import Table

# Stopwatches slow quick bots down, so of their games only one in so many seconds is timed.
_TIMING_PAUSE: Final = 0.05


@attrs.frozen
class RunSettings:
    """What to play, and how. `logged` says whether anyone wants the games' lines."""

    plan: Plan
    logged: bool
    isolate: bool = False
    move_time: float = MOVE_TIME


class PlayedGame(NamedTuple):
    """`stopwatches` go by seat, if the game was timed. It is `replayed` if it lost its worker."""

    fixture: Fixture
    outcome: Outcome
    lines: str
    seconds: float
    stopwatches: Sequence[Stopwatch]
    replayed: bool = False


class GameRunner:
    """Seats the bots for game after game."""

    def __init__(self, settings: RunSettings, seats: Sequence[Seat]) -> None:
        self._settings = settings
        self.seats = seats
        self._next_timing = -math.inf

    def play(self, fixture: Fixture) -> PlayedGame:
        began = time.perf_counter()
        plan, seating = self._settings.plan, fixture.seating
        game = plan.new_game(fixture)
        # The seats hold the list of bots over and over, for a table at which one sits twice.
        seats = [
            self.seats[bot + len(plan.bots) * seating[:seat].count(bot)]
            for seat, bot in enumerate(seating)
        ]
        lines: list[str] = []
        if self._settings.logged:
            bots = [plan.bots[bot] for bot in seating]
            lines.append(game_line(game, bots, plan.position, fixture.deal))
        stopwatches = []
        if began >= self._next_timing:
            self._next_timing = began + _TIMING_PAUSE
            stopwatches = [Stopwatch() for _ in seats]
        log = lines.append if lines else None
        outcome = play_game(
            Table(game, logged=bool(lines)), seats, log=log, stopwatches=stopwatches
        )
        return PlayedGame(
            fixture, outcome, "".join(lines), time.perf_counter() - began, stopwatches
        )


@contextmanager
def open_runner(settings: RunSettings) -> Iterator[GameRunner]:
    """An InputError says why a bot cannot play."""
    bots = settings.plan.bots * math.ceil(settings.plan.players / len(settings.plan.bots))
    with open_seats(bots, isolate=settings.isolate, move_time=settings.move_time) as seats:
        yield GameRunner(settings, seats)

"""Playing a match's games in this process, which is what a worker of any kind does."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Final, NamedTuple

import attrs

from pr_cli.api.outcome import Outcome
from pr_cli.arena.plan import Plan
from pr_cli.arena.schedule import Fixture
from pr_cli.logs.lines import game_line
from pr_cli.seats.base import Seat
from pr_cli.seats.code_hash import hashed
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loop import play_game
from pr_cli.seats.seating import open_seats
from pr_cli.seats.spec import SeatSpec
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.table.table import Table
from pr_cli.util.errors import InputError

# Stopwatches slow quick bots down, so of their games only one in so many seconds is timed.
_TIMING_PAUSE: Final = 0.05


@attrs.frozen
class RunSettings:
    """What to play, and how. `logged` says whether anyone wants the games' lines.

    With `checks_code`, a bot that is loaded must still have the hash that the log gives it. With
    `by_deal`, only the bots of one deal are loaded at a time, and afresh for each.
    """

    plan: Plan
    logged: bool
    conditions: Conditions = attrs.Factory(Conditions)
    checks_code: bool = True
    by_deal: bool = False


class PlayedGame(NamedTuple):
    """`stopwatches` go by seat, if the game was timed. It is `replayed` if it lost its worker."""

    fixture: Fixture
    outcome: Outcome
    lines: str
    seconds: float
    stopwatches: Sequence[Stopwatch]
    replayed: bool = False


class GameRunner:
    """Seats the bots for game after game. `seats` are those that are open."""

    def __init__(self, settings: RunSettings, stack: ExitStack) -> None:
        self._settings = settings
        self._stack = stack
        self._deal = 0
        self._next_timing = -math.inf
        self._faulted: list[SeatSpec] = []  # these will be loaded again
        self.seats: list[Seat] = []
        if not settings.by_deal:
            bots = len(settings.plan.bots)
            self._open([*range(bots)] * math.ceil(settings.plan.players / bots))

    def play(self, fixture: Fixture) -> PlayedGame:
        settings, plan = self._settings, self._settings.plan
        if settings.by_deal and fixture.deal != self._deal:
            self._deal = fixture.deal
            self._open(fixture.seating)
        self._check_code(self._faulted)
        began = time.perf_counter()
        game, seating = plan.new_game(fixture), fixture.seating
        bots = [plan.bots[bot] for bot in seating]
        seats = [self._seats_of[bot][seating[:seat].count(bot)] for seat, bot in enumerate(seating)]
        lines = [game_line(game, bots, plan.position, fixture.deal)] if settings.logged else []
        stopwatches = []
        if began >= self._next_timing:
            self._next_timing = began + _TIMING_PAUSE
            stopwatches = [Stopwatch() for _ in seats]
        table, log = Table(game, logged=settings.logged), lines.append if lines else None
        outcome = play_game(table, seats, log=log, stopwatches=stopwatches)
        self._faulted = [bots[fault.seat] for fault in outcome.faults]
        seconds = time.perf_counter() - began
        return PlayedGame(fixture, outcome, "".join(lines), seconds, stopwatches)

    def _open(self, bots: Sequence[int]) -> None:
        """A seat for each of these indexes, in place of the seats that were open."""
        self._stack.close()
        specs, conditions = (
            [self._settings.plan.bots[bot] for bot in bots],
            self._settings.conditions,
        )
        self.seats = self._stack.enter_context(
            open_seats(specs, conditions, loads=not self._settings.by_deal)
        )
        self._check_code(specs)
        self._seats_of: dict[int, list[Seat]] = {}
        for bot, seat in zip(bots, self.seats, strict=True):
            self._seats_of.setdefault(bot, []).append(seat)

    def _check_code(self, bots: Iterable[SeatSpec]) -> None:
        for bot in bots if self._settings.checks_code else ():
            is_read_from_disk = bot.code and bot.function is None and bot.pickled is None
            if is_read_from_disk and hashed(bot).code != bot.code:
                raise InputError(f"{bot.name} has been edited since the match began")


@contextmanager
def open_runner(settings: RunSettings) -> Iterator[GameRunner]:
    """An InputError says why a bot cannot play."""
    with ExitStack() as stack:
        yield GameRunner(settings, stack)

"""Playing a match's games in this process, which is what a worker of any kind does."""

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Final, NamedTuple

import attrs

from pr_cli.api.outcome import Borrowed, Outcome
from pr_cli.arena.plan import Plan
from pr_cli.arena.schedule import Fixture, seed_of_deal
from pr_cli.logs.lines import game_line, with_borrowed
from pr_cli.seats.base import Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.code_hash import hashed
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.loop import play_game
from pr_cli.seats.process.seat import ExternalSeat
from pr_cli.seats.seating import MAX_IDLE_PROCESSES, close_surplus, open_seats
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.table.table import Table
from pr_cli.util.errors import InputError

# Stopwatches slow quick bots down, so of their games only one in so many seconds is timed.
_TIMING_PAUSE: Final = 0.05


@attrs.frozen
class RunSettings:
    """What to play, and how. `logged` says whether anyone wants the games' lines.

    With `checks_code`, a bot that is loaded must still have the hash that the log gives it. Without
    `loads`, a bot is not loaded until its first game, where a failure is a fault.
    """

    plan: Plan
    logged: bool
    conditions: Conditions = attrs.Factory(Conditions)
    checks_code: bool = True
    loads: bool = True


def settings_for(plan: Plan, log: object, conditions: Conditions) -> RunSettings:
    """Return the settings for `plan` and the file `log`, if any, under `conditions`.

    A match that is resumed keeps its time limits, unless `conditions` state others.
    """
    conditions = conditions.with_logged(plan.limits, log)
    return RunSettings(attrs.evolve(plan, limits=conditions.limits()), log is not None, conditions)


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

    def __init__(self, settings: RunSettings, seats: list[Seat]) -> None:
        """`seats` has one for each bot of the plan in `settings`, and again for each copy."""
        self._settings = settings
        self._seats = seats
        self._table: list[Seat] = []  # the seats of the last game
        self._next_timing = -math.inf
        self._to_reload: list[SeatSpec] = []  # bots that faulted or lost their process
        for bot in settings.plan.bots:
            self._check_code(bot)

    def play(self, fixture: Fixture) -> PlayedGame:
        settings, plan, seating = self._settings, self._settings.plan, fixture.seating
        bots = [plan.bots[bot] for bot in seating]
        seats = [
            self._seats[bot + len(plan.bots) * seating[:seat].count(bot)]
            for seat, bot in enumerate(seating)
        ]
        if len(self._seats) > MAX_IDLE_PROCESSES:
            self._close_idle_processes(seats)
            self._to_reload += [
                bot
                for seat, bot in zip(seats, bots, strict=True)
                if isinstance(seat, ExternalSeat) and not seat.has_process
            ]
        for bot in self._to_reload:
            self._check_code(bot)
        began = time.perf_counter()
        game = plan.new_game(fixture)
        stopwatches = []
        if began >= self._next_timing:
            self._next_timing = began + _TIMING_PAUSE
            stopwatches = [Stopwatch() for _ in seats]
        table, lines = Table(game, logged=settings.logged), list[str]()
        log = lines.append if settings.logged else None
        outcome = play_game(table, seats, log=log, stopwatches=stopwatches)
        if plan.detailed:
            outcome = attrs.evolve(outcome, borrowed=_borrowed_at(table, seats))
        if settings.logged:  # Only now are the files known that a `Bot` reads as it is made.
            files = [seat.files for seat in seats] if plan.detailed else []
            # The line states the deal's seed only if the game has another, as in a tournament.
            deal, seed = fixture.deal, seed_of_deal(plan.seed, fixture.deal)
            deal_seed = None if seed == fixture.seed else seed
            line = game_line(game, bots, plan.position, deal, files=files, deal_seed=deal_seed)
            lines.insert(0, line)
            if outcome.borrowed:
                lines[-1] = with_borrowed(lines[-1], outcome.borrowed)
        self._to_reload = [bots[fault.seat] for fault in outcome.faults]
        seconds = time.perf_counter() - began
        return PlayedGame(fixture, outcome, "".join(lines), seconds, stopwatches)

    def _close_idle_processes(self, seats: list[Seat]) -> None:
        """Make room for `seats`, those of `bots`, by ending processes of bots that leave the table.

        Every bot sits once before any sits again, so those that have just played are needed last.
        """
        if leaving := [seat for seat in self._table if seat not in seats]:
            idle = [seat for seat in self._seats if seat not in seats and seat not in leaving]
            close_surplus([*idle, *leaving], MAX_IDLE_PROCESSES)
        self._table = seats

    def _check_code(self, bot: SeatSpec) -> None:
        """Raise InputError if the files of `bot` no longer have the hash that the log gives it."""
        is_read_from_disk = bot.code and bot.function is None and bot.pickled is None
        if self._settings.checks_code and is_read_from_disk and hashed(bot).code != bot.code:
            raise InputError(f"{bot.name} has been edited since the match began")


def _borrowed_at(table: Table, seats: Sequence[Seat]) -> Borrowed:
    """Return what `seats` have borrowed in the game that they have played at `table`."""
    network = [number for number, seat in enumerate(seats) if seat.has_used_network]
    return Borrowed(tuple(table.decisions), tuple(table.left_to_auto), tuple(network))


@contextmanager
def open_runner(settings: RunSettings) -> Iterator[GameRunner]:
    """Yield a runner for `settings`. An InputError says why a bot cannot play."""
    bots = settings.plan.bots
    specs = bots * math.ceil(settings.plan.players / len(bots))
    with open_seats(specs, settings.conditions, loads=settings.loads) as seats:
        yield GameRunner(settings, seats)

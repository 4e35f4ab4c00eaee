"""Playing a match's games one after another in this process. Every executor ends up here."""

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

# Timing every move would slow quick bots down, so only a sample of their games is timed.
_SECONDS_BETWEEN_TIMED_GAMES: Final = 0.05


@attrs.frozen
class RunSettings:
    """What a `GameRunner` plays, and under which conditions.

    `logged` says whether to produce each game's log lines. With `checks_code`, a bot's files must
    still have the hash that the plan records whenever the bot is loaded. With `loads`, the bots are
    loaded before any game; without it each is loaded in its first game, where a failure is a fault.
    """

    plan: Plan
    logged: bool
    conditions: Conditions = attrs.Factory(Conditions)
    checks_code: bool = True
    loads: bool = True


def settings_for(plan: Plan, log: object, conditions: Conditions) -> RunSettings:
    """Return the settings for playing `plan` under `conditions`. `log` is the log's path, or None.

    A match that is resumed keeps its time limits, unless `conditions` state others.
    """
    conditions = conditions.with_logged(plan.limits, log)
    return RunSettings(attrs.evolve(plan, limits=conditions.limits()), log is not None, conditions)


class PlayedGame(NamedTuple):
    """A finished game, as an executor returns it.

    `lines` is its text for the log, and `seconds` the time that it took. `stopwatches` has one for
    each seat if the game was timed, and is otherwise empty. `replayed` marks the first game of a
    batch that was played again because its worker was lost.
    """

    fixture: Fixture
    outcome: Outcome
    lines: str
    seconds: float
    stopwatches: Sequence[Stopwatch]
    replayed: bool = False


class GameRunner:
    """Plays the fixtures of one match, and keeps the bots loaded from game to game."""

    def __init__(self, settings: RunSettings, seats: list[Seat]) -> None:
        """Check the code of the bots in `settings`, which will play in `seats`.

        `seats` has a seat for each bot of the plan, in order. That list is repeated as often as one
        bot can sit at the same table.
        """
        self._settings = settings
        self._seats = seats
        self._last_seats: list[Seat] = []  # the seats of the last game
        self._next_timing = -math.inf
        self._to_reload: list[SeatSpec] = []  # bots that faulted or lost their process
        for bot in settings.plan.bots:
            self._check_code(bot)

    def play(self, fixture: Fixture) -> PlayedGame:
        """Play the game `fixture`. Raise InputError if a bot to be reloaded has been edited."""
        settings, plan, seating = self._settings, self._settings.plan, fixture.seating
        bots = [plan.bots[bot] for bot in seating]
        seats = [
            self._seats[bot + len(plan.bots) * seating[:seat].count(bot)]
            for seat, bot in enumerate(seating)
        ]
        if fixture.parameters is not None:
            self._seats[0].parameters = fixture.parameters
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
            self._next_timing = began + _SECONDS_BETWEEN_TIMED_GAMES
            stopwatches = [Stopwatch() for _ in seats]
        table, lines = Table(game, logged=settings.logged), list[str]()
        log = lines.append if settings.logged else None
        outcome = play_game(table, seats, log=log, stopwatches=stopwatches)
        if plan.detailed:
            outcome = attrs.evolve(outcome, borrowed=_borrowed_at(table, seats))
        if (
            settings.logged
        ):  # The first line comes last: it lists data files that bots read in play.
            files = [seat.files for seat in seats] if plan.detailed else []
            # The line states the deal's seed only if the game has another, as in a tournament.
            deal, seed = fixture.deal, seed_of_deal(plan.seed, fixture.deal)
            deal_seed = None if seed == fixture.seed else seed
            seated = fixture.seats(plan.bots)
            line = game_line(game, seated, plan.position, deal, files=files, deal_seed=deal_seed)
            lines.insert(0, line)
            if outcome.borrowed:
                lines[-1] = with_borrowed(lines[-1], outcome.borrowed)
        self._to_reload = [bots[fault.seat] for fault in outcome.faults]
        seconds = time.perf_counter() - began
        return PlayedGame(fixture, outcome, "".join(lines), seconds, stopwatches)

    def _close_idle_processes(self, seats: list[Seat]) -> None:
        """End the processes, beyond `MAX_IDLE_PROCESSES`, of bots that are not in `seats`.

        Those that have just played are ended first. Every bot sits once before any sits again, so
        they will be the last to be needed.
        """
        if leaving := [seat for seat in self._last_seats if seat not in seats]:
            idle = [seat for seat in self._seats if seat not in seats and seat not in leaving]
            close_surplus([*idle, *leaving], MAX_IDLE_PROCESSES)
        self._last_seats = seats

    def _check_code(self, bot: SeatSpec) -> None:
        """Raise InputError if the files of `bot` no longer have the hash that the log gives it."""
        is_read_from_disk = bot.code and bot.function is None and bot.pickled is None
        if self._settings.checks_code and is_read_from_disk and hashed(bot).code != bot.code:
            raise InputError(f"{bot.name} has been edited since the match began")


def _borrowed_at(table: Table, seats: Sequence[Seat]) -> Borrowed:
    """Return how far `seats` relied on `auto` and on the shipped network in the game at `table`."""
    network = [number for number, seat in enumerate(seats) if seat.has_used_network]
    return Borrowed(tuple(table.decisions), tuple(table.left_to_auto), tuple(network))


@contextmanager
def open_runner(settings: RunSettings) -> Iterator[GameRunner]:
    """Yield a runner for `settings`. Raise InputError if a bot cannot be loaded."""
    bots = settings.plan.bots
    specs = bots * math.ceil(settings.plan.players / len(bots))
    with open_seats(specs, settings.conditions, loads=settings.loads) as seats:
        yield GameRunner(settings, seats)

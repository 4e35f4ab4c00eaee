"""Filling the seats: loading bots and starting programs, and letting go of them afterwards."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from pr_cli.seats.base import MOVE_TIME, Seat
from pr_cli.seats.python.global_random import global_random_restored
from pr_cli.seats.python.inline import ClockedSeat, InlineSeat, users_bots
from pr_cli.seats.python.watchdog import can_watch, watching
from pr_cli.seats.spec import SeatSpec
from pr_cli.util.errors import InputError

Console = Callable[[SeatSpec], Seat]

_HAS_PROCESS_GROUPS = sys.platform != "win32"


@contextmanager
def open_seats(
    specs: Iterable[SeatSpec],
    *,
    isolate: bool = False,
    move_time: float = MOVE_TIME,
    console: Console | None = None,
) -> Iterator[list[Seat]]:
    """A seat for each spec, to serve game after game. `console` makes those of humans and pipes.

    An InputError says why a bot cannot play. No process is left when the block ends.
    """
    with ExitStack() as stack:
        stack.enter_context(global_random_restored())
        seats: list[Seat] = []
        copies: Counter[str] = Counter()
        for spec in specs:
            seats.append(_seat_for(spec, copies[spec.target], isolate, move_time, console))
            copies[spec.target] += 1
            stack.callback(seats[-1].close)
            seats[-1].launch()
        stack.enter_context(watching(users_bots(seats), move_time))
        for seat in seats:
            seat.load()
        yield seats


def _seat_for(
    spec: SeatSpec, copy: int, isolate: bool, move_time: float, console: Console | None
) -> Seat:
    if spec.kind in ("human", "pipe"):
        if console is None:
            raise InputError(f"only bots can play here; a {spec.kind} seat is for `pr-cli play`")
        return console(spec)
    if spec.kind == "cmd":
        if not _HAS_PROCESS_GROUPS:
            raise InputError("cmd: seats need Linux, macOS or WSL")
        from pr_cli.seats.process.program import ProgramSeat

        return ProgramSeat(spec, move_time)
    if spec.kind == "shipped":
        return InlineSeat(spec)
    if isolate and _HAS_PROCESS_GROUPS:
        from pr_cli.seats.process.isolated import IsolatedSeat, can_isolate

        if can_isolate(spec):
            return IsolatedSeat(spec, move_time)
    if move_time and not can_watch():
        return ClockedSeat(spec, copy, move_time)
    return InlineSeat(spec, copy)

"""Filling the seats: loading bots and starting programs, and letting go of them afterwards."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from pr_cli.seats.base import Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.python.caller import Caller
from pr_cli.seats.python.inline import InlineSeat, users_bots, watched_bots
from pr_cli.seats.python.scope import scopes_in_use
from pr_cli.seats.python.watchdog import can_watch, watching
from pr_cli.seats.spec import SeatSpec
from pr_cli.seats.timer import Timer
from pr_cli.util.errors import InputError

Console = Callable[[SeatSpec], Seat]

HAS_PROCESS_GROUPS = sys.platform != "win32"


@contextmanager
def open_seats(
    specs: Iterable[SeatSpec],
    conditions: Conditions,
    console: Console | None = None,
    loads: bool = True,
) -> Iterator[list[Seat]]:
    """A seat for each spec, to serve game after game. `console` makes those of humans and pipes.

    An InputError says why a bot cannot play. Without `loads`, a bot loads as its first game begins,
    where a failure is a fault. No process is left when the block ends.
    """
    with ExitStack() as stack:
        seats: list[Seat] = []
        copies: Counter[str] = Counter()
        for spec in specs:
            seats.append(_seat_for(spec, copies[spec.target], conditions, console))
            copies[spec.target] += 1
            stack.callback(seats[-1].close)
            if loads:
                seats[-1].launch()
        for seat in seats:
            stack.callback(seat.dismiss)
        if users_bots(seats):
            stack.enter_context(scopes_in_use())
        stack.enter_context(watching(watched_bots(seats), conditions))
        for seat in seats if loads else ():
            seat.load()
        yield seats


def _seat_for(spec: SeatSpec, copy: int, conditions: Conditions, console: Console | None) -> Seat:
    if spec.kind in ("human", "pipe"):
        if console is None:
            raise InputError(f"only bots can play here; a {spec.kind} seat is for `pr-cli play`")
        return console(spec)
    if not HAS_PROCESS_GROUPS and (spec.folder or spec.kind == "cmd"):
        raise InputError(
            f"{'bots in folders' if spec.folder else 'cmd: seats'} need Linux, macOS or WSL"
        )
    if spec.kind == "cmd":
        from pr_cli.seats.process.program import ProgramSeat

        return ProgramSeat(spec, conditions)
    if (conditions.isolate or spec.folder) and spec.kind != "shipped" and HAS_PROCESS_GROUPS:
        from pr_cli.seats.process.isolated import IsolatedSeat
        from pr_cli.seats.python.sending import for_another_process

        if sent := for_another_process(spec):
            return IsolatedSeat(sent, conditions)
    move_time = 0 if spec.kind == "shipped" else conditions.move_time
    is_timed = bool(conditions.clock or (move_time and not can_watch()))
    return InlineSeat(spec, copy, Caller(Timer(move_time, conditions.clock), is_timed))

"""Making the seats of a game or match: loading bots, starting programs, and closing them again."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager

from pr_cli.seats.base import Seat
from pr_cli.seats.conditions import Conditions
from pr_cli.seats.loading.spec import SeatSpec
from pr_cli.seats.python.caller import Caller
from pr_cli.seats.python.inline import InlineSeat, SharedProcess, users_bots, watched_bots
from pr_cli.seats.python.sending import lives_here
from pr_cli.seats.python.watchdog import can_watch, watching
from pr_cli.seats.timer import Timer
from pr_cli.util.errors import InputError

Console = Callable[[SeatSpec], Seat]  # makes a seat that uses our stdin: a human or a pipe

# Of the bots that are not in the current game, only this many keep their process.
MAX_IDLE_PROCESSES = 12
_LOADED_TOGETHER = 5  # a full table


@contextmanager
def open_seats(
    specs: Iterable[SeatSpec],
    conditions: Conditions,
    console: Console | None = None,
    loads: bool = True,
) -> Iterator[list[Seat]]:
    """Yield a seat for each of `specs`, to serve game after game under `conditions`.

    `console` makes the seats of humans and pipes. Raise InputError if a bot cannot play. If `loads`
    is false, a bot is loaded only as its first game begins, and a failure then is a fault. No
    process is left when the block ends.
    """
    process = SharedProcess()
    seats = [_seat_for(spec, process, conditions, console) for spec in specs]
    with ExitStack() as stack:
        # Callbacks run in reverse, so all seats are dismissed before we wait for any to close.
        for seat in seats:
            stack.callback(seat.close)
        for seat in seats:
            stack.callback(seat.dismiss)
        if users_bots(seats):
            stack.enter_context(process.in_use())
        stack.enter_context(watching(watched_bots(seats), conditions))
        if loads:
            _load(seats)
        yield seats


def close_surplus(seats: Iterable[Seat], room: int) -> None:
    """Close those of `seats` that have a process running, except for the first `room` of them."""
    surplus = [seat for seat in seats if seat.has_process][max(0, room) :]
    for seat in surplus:
        seat.dismiss()
    for seat in surplus:
        seat.close()


def _load(seats: list[Seat]) -> None:
    """Load all of `seats`, a few at a time, and keep at most `MAX_IDLE_PROCESSES` running."""
    for first in range(0, len(seats), _LOADED_TOGETHER):
        some = seats[first : first + _LOADED_TOGETHER]
        for seat in some:
            seat.launch()
        for seat in some:
            seat.load()
        close_surplus(seats, MAX_IDLE_PROCESSES)


def _seat_for(
    spec: SeatSpec, process: SharedProcess, conditions: Conditions, console: Console | None
) -> Seat:
    """Return the right kind of seat for `spec`, with nothing loaded or started yet."""
    if spec.kind in ("human", "pipe"):
        if console is None:
            raise InputError(f"only bots can play here; a {spec.kind} seat is for `pr-cli play`")
        return console(spec)
    if spec.kind == "cmd":
        from pr_cli.seats.process.program import ProgramSeat

        return ProgramSeat(spec, conditions)
    if (conditions.isolate or spec.folder) and spec.kind != "shipped" and not lives_here(spec):
        from pr_cli.seats.process.isolated import IsolatedSeat

        return IsolatedSeat(spec, conditions)
    move_time = 0 if spec.kind == "shipped" else conditions.move_time
    is_timed = bool(conditions.clock or (move_time and not can_watch()))
    return InlineSeat(spec, process, Caller(Timer(move_time, conditions.clock), is_timed))

"""The one game loop: it asks the seats, and hands their replies, faults and undos to a table."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from pr_cli.api.game import View, greedys_move
from pr_cli.api.notation import IllegalMove
from pr_cli.api.outcome import Outcome
from pr_cli.logs.lines import (
    result_data,
    result_line,
)
from pr_cli.seats.base import Choose, Fault, Seat, Undo
from pr_cli.seats.inner_loop import play_to_the_end
from pr_cli.seats.python.inline import users_bots
from pr_cli.seats.python.prints import diverting, prints_diverted
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.table.table import Table

Log = Callable[[str], object]


class Watcher:
    """Follows a game from outside, to show it."""

    def begin(self, table: Table) -> None:
        """Play goes on from here: at the start, on resuming, and after an undo."""

    def update(self, table: Table) -> None:
        """A reply has been played, or a seat has forfeited. The log has it already."""


def play_game(
    table: Table,
    seats: Sequence[Seat],
    *,
    log: Log | None = None,
    watcher: Watcher | None = None,
    stopwatches: Sequence[Stopwatch] = (),
    teller: Seat | None = None,
) -> Outcome:
    """Play the table's game to its end, unless a seat raises Quit.

    A person or a pipe needs a watcher, even one that does nothing: without one, stdout is led to
    stderr for the whole game. Stopwatches go by seat; they slow a game of quick bots noticeably.
    Where tiles are told, `teller` is asked for them, with a view that holds no question.
    """
    return _Loop(table, seats, log, watcher, stopwatches, teller).run()


class _StandIn(Seat):
    """Finishes the game for a seat that has faulted."""

    def decide(self, view: View) -> object:
        return greedys_move(view)


class _Loop:
    def __init__(
        self,
        table: Table,
        seats: Sequence[Seat],
        log: Log | None,
        watcher: Watcher | None,
        stopwatches: Sequence[Stopwatch],
        teller: Seat | None,
    ) -> None:
        self._teller = teller
        self._table = table
        self._log = log
        self._watcher = watcher
        self._seats = list(seats)
        for fault in table.faults:
            self._seats[fault.seat] = _StandIn()
        self._users_bots = users_bots(self._seats)
        self._stopwatches = stopwatches
        self._deciders: list[Choose] = [seat.decide for seat in self._seats]

    def run(self) -> Outcome:
        table = self._table
        with prints_diverted() if self._users_bots and not self._watcher else nullcontext():
            self._begin()
            if table.game.over:  # a position can be, and so can a log that lacks only its result
                self._report(result_line(table.outcome()))
            while not table.game.over:
                try:
                    self._play_on()
                except Fault as fault:
                    self._forfeit(table.game.seat, fault)
        outcome = table.outcome()
        result = result_data(outcome)
        for seat in self._seats:
            seat.finish(result)
        return outcome

    def _decider_of(self, number: int) -> Choose:
        """Return the function that asks seat `number`. A watcher prints, and may stop the game."""
        seat = self._seats[number]
        if self._watcher is None:
            decide = seat.decider()
        else:
            decide = diverting(seat.decide) if seat in self._users_bots else seat.decide
        is_timed = number < len(self._stopwatches)
        return self._stopwatches[number].timing(decide) if is_timed else decide

    def _play_on(self) -> None:
        table = self._table
        try:
            try:
                self._ask_and_play()
            except Undo:
                self._write(table.undo(table.game.seat))
                self._begin()
        except IllegalMove as refusal:
            asked = self._teller if table.wants_tile else None
            (asked or self._seats[table.game.seat]).refused(refusal)

    def _ask_and_play(self) -> None:
        """To the end, or where tiles are told, once."""
        table, seat = self._table, self._table.game.seat
        if self._teller is None:
            play_to_the_end(table, self._deciders, self._report if self._watcher else self._log)
        elif table.wants_tile:
            self._report(table.reveal(self._teller.decide(table.view(seat))))
        else:
            self._report(table.play(seat, self._deciders[seat](table.view(seat))))

    def _write(self, lines: str) -> None:
        if self._log and lines:
            self._log(lines)

    def _report(self, lines: str) -> None:
        self._write(lines)
        if self._watcher:
            self._watcher.update(self._table)

    def _begin(self) -> None:
        """After an undo too, the bots start afresh."""
        if self._watcher:
            self._watcher.begin(self._table)
        if self._teller:
            self._teller.start(self._table.game, 0)
        for number, seat in enumerate(self._seats):
            try:
                is_diverted = self._watcher and seat in self._users_bots
                with prints_diverted() if is_diverted else nullcontext():
                    seat.start(self._table.game, number)
            except Fault as fault:
                self._forfeit(number, fault)
            else:
                self._deciders[number] = self._decider_of(number)

    def _forfeit(self, seat: int, fault: Fault) -> None:
        self._seats[seat].close()
        self._seats[seat] = _StandIn()
        self._deciders[seat] = self._seats[seat].decide
        self._report(self._table.forfeit(seat, fault.kind, fault.message))

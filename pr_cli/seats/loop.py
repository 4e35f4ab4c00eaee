"""The one game loop: it asks the seats, and hands their replies, faults and undos to a table."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from pr_cli.api.game import View, greedys_move
from pr_cli.api.notation import IllegalMove
from pr_cli.api.outcome import Outcome
from pr_cli.logs.lines import result_data, result_line
from pr_cli.seats.base import Choose, Fault, Replace, Seat, Undo
from pr_cli.seats.inner_loop import play_to_the_end
from pr_cli.seats.python.inline import users_bots
from pr_cli.seats.python.prints import diverting, prints_diverted
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.table.table import Table

Log = Callable[[str], object]


class Watcher:
    """An observer that the loop calls as a game goes on, so that it can show the game."""

    def begin(self, table: Table) -> None:
        """Handle the start of play at `table`: in a new or resumed game, or after an undo."""

    def update(self, table: Table) -> None:
        """Handle a reply or a forfeit at `table`. The log has already been written."""


def play_game(
    table: Table,
    seats: Sequence[Seat],
    *,
    log: Log | None = None,
    watcher: Watcher | None = None,
    stopwatches: Sequence[Stopwatch] = (),
    teller: Seat | None = None,
) -> Outcome:
    """Play the game at `table` with `seats`, and return its outcome.

    A Quit that a seat raises is not caught, and leaves the game unfinished.

    - `log` is given the new lines of the log as they are made.
    - `watcher` is told of each change. A game with a person or a pipe needs one, even one that does
      nothing: without it, stdout may be redirected to stderr for the whole game.
    - `stopwatches` has one for each seat to time. They slow a game of quick bots noticeably.
    - `teller` is for a game on a real board, whose tiles are *told* and not drawn by chance. It is
      asked which tile was turned up, with a view that holds no decision.
    """
    return _Loop(table, seats, log, watcher, stopwatches, teller).run()


class _StandIn(Seat):
    """A seat that plays `greedy`'s moves after a forfeit, so that the game can be finished."""

    def decide(self, view: View) -> object:
        return greedys_move(view)


class _Loop:
    """The state of one call of `play_game`, which describes the arguments."""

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
        """Play the game to its end, tell each seat the result, and return the outcome."""
        table = self._table
        with prints_diverted() if self._users_bots and not self._watcher else nullcontext():
            self._begin()
            if table.game.over:  # as in a final position, or a log that lacks only its result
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
        """Return the function that asks seat `number` for a reply.

        With a watcher, the seat's faster `decider` is not used, since the watcher may stop the
        game. And since a watcher prints, a bot's own prints are redirected one call at a time.
        """
        seat = self._seats[number]
        if self._watcher is None:
            decide = seat.decider()
        else:
            decide = diverting(seat.decide) if seat in self._users_bots else seat.decide
        is_timed = number < len(self._stopwatches)
        return self._stopwatches[number].timing(decide) if is_timed else decide

    def _play_on(self) -> None:
        """Play until the game ends, a seat asks to go back, or a reply is refused.

        An `Undo` or a `Replace` is carried out, and a refusal is passed to the seat that replied.
        If a teller names the tiles of a real board, this plays only one reply or one tile.
        """
        table = self._table
        try:
            try:
                self._ask_and_play()
            except Undo as undo:  # Its argument, if it has one, is the number of moves.
                self._write(table.undo(table.game.seat, *undo.args))
                self._begin()
            except Replace as replace:
                from pr_cli.table.rewriting import apply_rewrite

                self._write(apply_rewrite(table, replace.rewrite))
                self._begin()
        except IllegalMove as refusal:
            asked = self._teller if table.wants_tile else None
            (asked or self._seats[table.game.seat]).refused(refusal)

    def _ask_and_play(self) -> None:
        """Play the game to its end, or only one reply or one tile if a teller names the tiles."""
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
        """Write `lines` to the log, and then update the watcher."""
        self._write(lines)
        if self._watcher:
            self._watcher.update(self._table)

    def _begin(self) -> None:
        """Start the watcher and all seats. This is done again after an undo."""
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
        """Record the `fault` of `seat`, close its bot, and let a stand-in take over."""
        self._seats[seat].close()
        self._seats[seat] = _StandIn()
        self._deciders[seat] = self._seats[seat].decide
        self._report(self._table.forfeit(seat, fault.kind, fault.message))

"""The one game loop: it asks the seats, plays their replies, and deals with faults and undo."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from pr_cli.api.game import Game, record, state_of
from pr_cli.api.notation import IllegalMove, Move
from pr_cli.api.outcome import Forfeit, Outcome, outcome_of
from pr_cli.api.view import View
from pr_cli.api.view_parts import past_move
from pr_cli.core.recorder import Recorder
from pr_cli.logs.lines import (
    fault_line,
    json_line,
    move_line,
    noted_move_line,
    result_data,
    undo_line,
)
from pr_cli.seats.base import Fault, Seat, Undo
from pr_cli.seats.inner_loop import sprint
from pr_cli.seats.python.bot_code import greedy
from pr_cli.seats.python.global_random import seed_global_random
from pr_cli.seats.python.inline import users_bots
from pr_cli.seats.python.prints import diverting, prints_diverted
from pr_cli.seats.stopwatch import Stopwatch
from pr_cli.table.shorthands import NOTHING_TO_KEEP, Choose, moves_in

Log = Callable[[str], object]


class Watcher:
    """Follows a game from outside, to show it."""

    def begin(self, game: Game, recorder: Recorder) -> None:
        """Play goes on from here: at the start, on resuming, and with a new `Game` after an undo.

        The recorder is filming, and has all that went before.
        """

    def moved(self, seat: int, move: Move, note: str | None) -> None:
        """A logged move has been made, and the forced moves that follow it."""

    def faulted(self, fault: Forfeit) -> None:
        """A seat has forfeited, and `greedy` takes its place."""


def play_game(
    game: Game,
    seats: Sequence[Seat],
    *,
    log: Log | None = None,
    watcher: Watcher | None = None,
    moves: Iterable[str] = (),
    faults: Iterable[Forfeit] = (),
    stopwatches: Sequence[Stopwatch] = (),
) -> Outcome:
    """Play a game from its start to its end, unless a seat raises Quit.

    `log` is given each line that follows the `game` line. To resume, `moves` and `faults` are
    those that the log has already. A pipe needs a watcher, even one that does nothing.
    Stopwatches go by seat; they slow a game of quick bots noticeably.
    """
    if watcher is None and any(seat.is_person for seat in seats):
        watcher = Watcher()
    loop = _Loop(game, seats, log, watcher, faults)
    loop.time_with(stopwatches)
    return loop.run(moves)


class _StandIn(Seat):
    """Finishes the game for a seat that has faulted."""

    def decide(self, view: View) -> object:
        return greedy(view)


class _Mark(NamedTuple):
    """A person's decision, to which an undo may return."""

    seat: int
    entries: int  # of the history
    tiles_turned_up: int


class _Loop:
    def __init__(
        self,
        game: Game,
        seats: Sequence[Seat],
        log: Log | None,
        watcher: Watcher | None,
        faults: Iterable[Forfeit],
    ) -> None:
        self._game = game
        self._origin = game.copy()
        self._log = log
        self._watcher = watcher
        self._faults = list(faults)
        self._seats = list(seats)
        for fault in self._faults:
            self._seats[fault.seat] = _StandIn()
        self._users_bots = users_bots(self._seats)
        self._deciders: list[Choose] = [
            diverting(seat.decide) if watcher and seat in self._users_bots else seat.decide
            for seat in self._seats
        ]
        self._marks: list[_Mark] = []
        self._idle_at: int | None = None  # the history's length when a reply last made no move

    def time_with(self, stopwatches: Sequence[Stopwatch]) -> None:
        for seat, stopwatch in enumerate(stopwatches):
            self._deciders[seat] = stopwatch.timing(self._deciders[seat])

    def run(self, past: Iterable[str]) -> Outcome:
        self._replay(past)
        if self._users_bots:
            seed_global_random(self._game.seed)
        with prints_diverted() if self._users_bots and not self._watcher else nullcontext():
            self._begin()
            while not self._game.over:
                try:
                    self._play_on()
                except Fault as fault:
                    self._forfeit(self._game.seat, fault)
                except Undo:
                    self._undo(self._game.seat)
        outcome = outcome_of(self._game, self._faults)
        result = result_data(outcome)
        if self._log:
            self._log(json_line(result))
        for seat in self._seats:
            seat.finish(result)
        return outcome

    def _play_on(self) -> None:
        """Deal with one reply. With no one watching, all the plain moves before it go first."""
        game = self._game
        if self._watcher:
            reply = self._deciders[game.seat](game.view(game.seat))
        else:
            reply = sprint(game, self._deciders, self._log)
        try:
            if not game.over:
                self._take(game.seat, reply)
        except IllegalMove as refusal:
            self._seats[game.seat].refused(str(refusal))

    def _take(self, seat: int, reply: object) -> None:
        """Play a reply of any form. IllegalMove refuses all of it."""
        moves, note = moves_in(state_of(self._game), reply, greedy)
        if moves:
            self._mark(seat)
        elif self._idle_at == len(self._recorder.history):
            raise IllegalMove(NOTHING_TO_KEEP)
        else:
            self._idle_at = len(self._recorder.history)
        for move in moves:
            self._make(seat, move, note)
            note = None

    def _make(self, seat: int, move: Move, note: str | None) -> None:
        round = self._game.round
        self._game.play(move)
        if self._log:
            noted = note and noted_move_line(round, seat, move, note)
            self._log(noted or move_line(round, seat, move))
        if self._watcher:
            self._watcher.moved(seat, move, note)

    def _logged_moves(self, entries: int | None = None) -> list[Move]:
        """Those among the first so many entries of the history, or among all."""
        events = map(past_move, self._recorder.history[:entries])
        return [event.move for event in events if not event.forced]

    def _replay(self, moves: Iterable[str]) -> None:
        self._recorder = record(self._game, filming=self._watcher is not None)
        self._marks, self._idle_at = [], None
        for move in moves:
            self._mark(self._game.seat)
            self._game.play(move)

    def _begin(self) -> None:
        if self._watcher:
            self._watcher.begin(self._game, self._recorder)
        for number, seat in enumerate(self._seats):
            try:
                if self._watcher and seat in self._users_bots:
                    with prints_diverted():
                        seat.start(self._game, number)
                else:
                    seat.start(self._game, number)
            except Fault as fault:
                self._forfeit(number, fault)

    def _forfeit(self, seat: int, fault: Fault) -> None:
        self._seats[seat].close()
        self._seats[seat] = _StandIn()
        self._deciders[seat] = self._seats[seat].decide
        forfeit = Forfeit(seat, fault.kind, fault.message, len(self._logged_moves()))
        self._faults.append(forfeit)
        if self._log:
            self._log(fault_line(forfeit))
        if self._watcher:
            self._watcher.faulted(forfeit)

    def _mark(self, seat: int) -> None:
        if self._seats[seat].is_person:
            recorder = self._recorder
            self._marks.append(_Mark(seat, len(recorder.history), recorder.tiles_turned_up))

    def _why_no_undo(self, seat: int) -> str | None:
        if all(mark.seat != seat for mark in self._marks):
            return "you have no decision to return to"
        if self._marks[-1].seat != seat:
            return f"P{self._marks[-1].seat + 1} has moved since your last decision"
        if self._marks[-1].tiles_turned_up != self._recorder.tiles_turned_up:
            return "a tile has been turned up since your last decision"
        return None

    def _undo(self, seat: int) -> None:
        """Replay the game up to the person's last decision. The bots start afresh from there."""
        if reason := self._why_no_undo(seat):
            self._seats[seat].refused(f"cannot undo: {reason}")
            return
        *marks, last = self._marks
        kept = self._logged_moves(last.entries)
        if self._log:
            self._log(undo_line(len(self._logged_moves()) - len(kept)))
        self._game = self._origin.copy()
        self._replay(kept)
        self._marks = marks
        self._begin()

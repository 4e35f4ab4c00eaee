"""The `Table`, a game in progress that the terminal, matches and the server all play on.

This module is compiled, since every decision of a match passes through it.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, Any, Final

from mypy_extensions import i64

from pr_cli.api.game import (
    Game,
    View,
    are_tiles_told,
    game_as_seen,
    greedys_move,
    play_if_legal,
    record,
    view_of,
    wants_tile,
)
from pr_cli.api.notation import CODES, MOVES, IllegalMove, Move
from pr_cli.api.outcome import Forfeit, Outcome, after_undo, outcome_of, with_points
from pr_cli.core.bits import bit, contains, set_of
from pr_cli.core.components import NONE
from pr_cli.core.moves import (
    MOVE_LIMIT,
    OFF,
    ON,
    PLACE,
    PLACE_NOBLE,
    TAKE_COLONIST,
    TAKE_NOBLE,
    verb_of,
)
from pr_cli.core.recorder import Recorder
from pr_cli.core.state import State
from pr_cli.core.visibility import EVERYONE
from pr_cli.logs.lines import (
    CACHED_MOVE_LINES,
    fault_line,
    move_line,
    noted_move_line,
    result_line,
    undo_line,
)
from pr_cli.table.replies import read_reply
from pr_cli.table.shorthands import NOTHING_TO_KEEP, Trial, expand_tiles, tried
from pr_cli.util.language import Translatable

if TYPE_CHECKING:
    from pr_cli.table.events import Event

_CODES: Final = CODES
# The compiler is not shown attrs, and so knows of no `__init__` for its classes.
_new_forfeit: Final[Any] = Forfeit
_LINES: Final[dict[int, str]] = {}


def _move_line(round: i64, seat: i64, code: i64) -> str:
    """Return the log line for the move `code` of `seat` in `round`, from a cache if possible.

    The same lines come up game after game, and a single number is the quickest key for them.
    """
    key: int = (round * 8 + seat) * MOVE_LIMIT + code
    line = _LINES.get(key)
    if line is None:
        if len(_LINES) == CACHED_MOVE_LINES:
            _LINES.clear()
        line = _LINES[key] = move_line(round, seat, MOVES[code])
    return line


class _UndoPoint:
    """A point to which `undo` can return: just before a person's reply, or before a `reveal`.

    `seat` is the seat that was to decide. `moves` and `tiles_turned_up` count the logged moves and
    the tiles up to that point.
    """

    def __init__(self, seat: i64, moves: int, tiles_turned_up: i64) -> None:
        self.seat = seat
        self.moves = moves
        self.tiles_turned_up = tiles_turned_up


class Table:
    """A game in progress, with its history, its forfeits and undo. It never waits or does I/O.

    `play`, `reveal`, `forfeit` and `undo` return the lines that they add to the log, after its
    `game` line. If they refuse something, they raise IllegalMove and change nothing.

    In a game whose tiles are *told*, the seed does not choose them. The game stops for each tile
    that is turned up, until `reveal` names it.
    """

    def __init__(
        self,
        game: Game,
        *,
        people: Collection[int] = (),
        logged: bool = True,
        with_events: bool = False,
        allows_idle_keep: bool = True,
    ) -> None:
        """Set up a table for `game`, on which only the table may play from now on.

        `people` are the seats that may undo; where tiles are told, whoever tells them may too. Log
        lines and events take time to make, so they are made only with `logged` and `with_events`.
        Without `allows_idle_keep`, a `keep` that has no worker to put back is always refused: see
        `try_items`.
        """
        self.faults: list[Forfeit] = []
        self._people = set_of(people)
        self._logged = logged
        self._with_events = with_events
        self._allows_idle_keep = allows_idle_keep
        self.tiles_are_told = are_tiles_told(game)
        self._can_undo = bool(people) or self.tiles_are_told
        self._origin = game.copy() if self._can_undo else game
        self._undo_points: list[_UndoPoint] = []
        self.game = game
        self.recorder: Recorder = record(game, with_events)
        self._moves: i64 = 0  # the number of logged moves
        self._codes: list[int] = []  # those moves, kept only if they can be undone
        self._notes: dict[int, str] = {}  # by the number of the move
        self._events: list[Event] = []
        self._idle_at = -1  # the value of `_moves` at the last idle `keep`
        self._outcome: Outcome | None = None
        # For each seat, until it forfeits: how many moves it has chosen, and how many of them it
        # has left to `auto`. Switches and the taking and placing of workers do not count.
        self.decisions: list[int] = [0] * game.players
        self.left_to_auto: list[int] = [0] * game.players
        self._forfeited: i64 = 0  # a bit for each seat
        self.unknown_words: list[str] = []  # those after `fill` that named no place

    @property
    def wants_tile(self) -> bool:
        """Whether the game waits for `reveal`, and not for a seat."""
        return wants_tile(self.game)

    def view(self, seat: i64) -> View:
        return view_of(self.game, seat)

    def state(self, viewer: i64) -> State:
        """Return a copy of the state as `viewer` may see it: a seat, SPECTATOR or EVERYONE."""
        return game_as_seen(self.game, viewer)

    def events(self, viewer: i64, start: int = 0) -> list[Event]:
        """Return the events from the index `start` on, as `viewer` may see them.

        An undo takes events back, so after one they have to be read again from the beginning.
        """
        from pr_cli.table.events import as_seen

        assert self._with_events
        return [as_seen(event, viewer) for event in self._events[start:]]

    def outcome(self) -> Outcome:
        """Return the result of the game, or the result that it would have if it ended now."""
        return self._outcome or outcome_of(self.game, self.faults)

    def play(self, seat: i64, reply: object) -> str:
        """Play the `reply` of `seat`, whole or not at all, and return the new lines of the log.

        The reply may have any form that `read_reply` takes. If it ends the game, the lines end with
        the result.
        """
        game = self.game
        if game.over:
            raise IllegalMove("the game is over")
        if wants_tile(game):
            raise IllegalMove("a tile is to be turned up first")
        if seat != game.seat:
            raise IllegalMove(f"P{game.seat + 1} is to decide, not P{seat + 1}")
        point = self._undo_point(seat) if self._can_undo else None
        round = game.round
        code: i64 = _CODES.get(reply, NONE) if isinstance(reply, str) else NONE
        if code != NONE and play_if_legal(game, code):
            lines = self._record_move(round, seat, code, None)
        elif isinstance(reply, str) and reply == "auto":
            lines = self._play_auto(seat)
        else:
            lines = self._play_in_full(reply)
        if point is not None and point.moves < self._moves:
            self._undo_points.append(point)
        return lines + self._result() if game.over else lines

    def try_items(self, items: list[str]) -> Trial:
        """Play the `items` of a reply on a copy of the game, and return that trial.

        A `keep` that has no one to put back is *idle*: it makes no move, and the seat is asked
        again. The table remembers it and refuses a second at the same decision, or else a bot that
        always answers `keep` would be asked forever.
        """
        trial = tried(self.state(EVERYONE), items)
        if not trial.moves:
            if self._idle_at == self._moves or not self._allows_idle_keep:
                raise IllegalMove(NOTHING_TO_KEEP)
            self._idle_at = self._moves
        return trial

    def reveal(self, reply: object) -> str:
        """Turn up the tiles that `reply` names, all or none, and return the log's new lines."""
        if not wants_tile(self.game):
            raise IllegalMove("no tile is to be turned up now")
        moves = expand_tiles(self.state(EVERYONE), read_reply(reply).items)
        if point := self._undo_point(self.game.seat):
            self._undo_points.append(point)
        lines = "".join([self._make(move, None) for move in moves])
        return lines + self._result() if self.game.over else lines

    def forfeit(self, seat: int, kind: str, message: str) -> str:
        """Record that `seat` has forfeited and can no longer win, and return the line for the log.

        `kind` and `message` describe the fault. The caller still has to make that seat's decisions.
        """
        fault = _new_forfeit(seat, kind, message, self._moves)
        self._note_fault(fault)
        return fault_line(fault) if self._logged else ""

    def undo(self, seat: i64, count: int | None = None) -> str:
        """Return to the last decision of the person in `seat`, and return the line for the log.

        That is refused if another person has moved since, or a tile has been turned up. Where tiles
        are told, nothing is hidden, so the table returns to the last reply of any person or to the
        last tiles told.

        With `count`, exactly that many logged moves are taken back. The checks above cover only the
        moves since the seat's last decision. If `count` reaches further back, the caller has to
        make sure that those moves are the seat's own and turned up no tile, as is true of the
        placements of one turn.

        `game` is a new object afterwards, which has been played again from the start.
        """
        self._check_undo(seat)
        kept = self._codes[: self._undo_points[-1].moves if count is None else self._moves - count]
        points = [point for point in self._undo_points if point.moves < len(kept)]
        line = undo_line(self._moves - len(kept))
        moves = [(MOVES[code], self._notes.get(number)) for number, code in enumerate(kept, 1)]
        faults = after_undo(self.faults, len(kept))
        self.game = self._origin.copy()
        self.recorder = record(self.game, self._with_events)
        self.faults, self._codes, self._notes, self._events = [], [], {}, []
        self._moves = 0
        self._idle_at, self._outcome, self._undo_points = -1, None, []
        self.restore(moves, faults)
        self._undo_points = points
        return line if self._logged else ""

    def restore(self, moves: Iterable[tuple[Move, str | None]], faults: Iterable[Forfeit]) -> None:
        """Play a log's `moves`, each with its note, and record its `faults` where they occurred."""
        waiting = sorted(faults, key=lambda fault: fault.moves)
        was_told = False  # a log does not say which tiles came on one line, so a run counts as one
        for move, note in moves:
            while waiting and waiting[0].moves == self._moves:
                self._note_fault(waiting.pop(0))
            is_told = wants_tile(self.game)
            if not (is_told and was_told) and (point := self._undo_point(self.game.seat)):
                self._undo_points.append(point)
            was_told = is_told
            self._make(move, note)
        for fault in waiting:
            if fault.moves == self._moves:
                self._note_fault(fault)

    def _result(self) -> str:
        """Return the log's result line, or "" if the table keeps no log.

        The outcome that is worked out for the line is cached for `outcome`.
        """
        if not self._logged:
            return ""
        self._outcome = self.outcome()
        return result_line(self._outcome)

    def _check_undo(self, seat: i64) -> None:
        """Raise IllegalMove if `seat` may not undo now."""
        points = self._undo_points
        if all(point.seat != seat and not self.tiles_are_told for point in points):
            raise IllegalMove(Translatable("cannot undo: you have no decision to return to"))
        if self.tiles_are_told:  # Nothing is hidden from whoever tells them.
            return
        if points[-1].seat != seat:
            raise IllegalMove(
                Translatable(
                    "cannot undo: P{seat} has moved since your last decision",
                    seat=points[-1].seat + 1,
                )
            )
        if points[-1].tiles_turned_up != self.recorder.tiles_turned_up:
            raise IllegalMove(
                Translatable("cannot undo: a tile has been turned up since your last decision")
            )

    def _undo_point(self, seat: i64) -> _UndoPoint | None:
        """Return an undo point for the present moment, at which `seat` is to decide.

        Return None if `seat` is not a person's and the game is not waiting for `reveal`.
        """
        if not contains(self._people, seat) and not wants_tile(self.game):
            return None
        return _UndoPoint(seat, self._moves, self.recorder.tiles_turned_up)

    def _play_auto(self, seat: i64) -> str:
        """Play the reply `auto` for `seat`, and return the new lines of the log.

        That reply cannot fail, so it needs no trial on a copy.
        """
        game = self.game
        is_placing = game.decision == "mayor"
        move = greedys_move(view_of(game, seat))
        self._count_auto(seat, move)
        lines = self._make(move, None)
        while is_placing and game.decision == "mayor" and game.seat == seat:
            lines += self._make(greedys_move(view_of(game, seat)), None)
        return lines

    def _play_in_full(self, reply: object) -> str:
        """Try `reply` on a copy of the game, then make its moves and return their log lines.

        This is the slow path of `play`, for any reply other than `auto` or one legal move.
        """
        items, note = read_reply(reply)
        trial = self.try_items(items)
        moves = trial.moves
        self.unknown_words += trial.unknown_words
        if trial.ends_in_auto:
            self._count_auto(self.game.seat, moves[-1])
        return "".join([self._make(move, None if at else note) for at, move in enumerate(moves)])

    def _is_counted(self, seat: i64, code: i64) -> bool:
        """Return whether the move `code` of `seat` counts in `decisions` and `left_to_auto`."""
        return not contains(self._forfeited, seat) and verb_of(code) not in (
            PLACE,
            PLACE_NOBLE,
            TAKE_COLONIST,
            TAKE_NOBLE,
            OFF,
            ON,
        )

    def _count_auto(self, seat: i64, move: Move) -> None:
        """Add one to `left_to_auto` for `seat`, if `move` is of a sort that is counted there."""
        if self._is_counted(seat, _CODES[move]):
            self.left_to_auto[seat] += 1

    def _make(self, move: Move, note: str | None) -> str:
        """Make the legal `move` with its `note`, and return its line for the log."""
        round, seat = self.game.round, self.game.seat
        self.game.play(move)
        return self._record_move(round, seat, _CODES[move], note or None)

    def _record_move(self, round: i64, seat: i64, code: i64, note: str | None) -> str:
        """Record the move `code` that `seat` has just made in `round`, and return its line."""
        self._moves += 1
        if self._is_counted(seat, code):
            self.decisions[seat] += 1
        if self._can_undo:
            self._codes.append(code)
            if note is not None:
                self._notes[self._moves] = note
        if self._with_events:
            self._note_actions(note)
        if not self._logged:
            return ""
        if note is not None:
            return noted_move_line(round, seat, MOVES[code], note)
        return _move_line(round, seat, code)

    def _note_actions(self, note: str | None) -> None:
        """Turn the recorder's snapshots since the last logged move into events."""
        from pr_cli.table.events import actions_in

        snapshots, self.recorder.snapshots = self.recorder.snapshots, []
        self._events += actions_in(snapshots, self.state(EVERYONE), self._moves, note)

    def _note_fault(self, fault: Forfeit) -> None:
        """Record `fault`, together with the points that its seat has now."""
        fault = with_points(fault, self.game)
        self._forfeited |= bit(fault.seat)
        self.faults.append(fault)
        self._events.append(fault)
        self._outcome = None

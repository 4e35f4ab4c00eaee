"""The `Table`. Compiled, since every decision of a match passes through it."""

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
from pr_cli.table.shorthands import NOTHING_TO_KEEP, expand_tiles, tried
from pr_cli.util.language import Translatable

if TYPE_CHECKING:
    from pr_cli.table.events import Event

_CODES: Final = CODES
# The compiler is not shown attrs, and so knows of no `__init__` for its classes.
_new_forfeit: Final[Any] = Forfeit
_LINES: Final[dict[int, str]] = {}


def _move_line(round: i64, seat: i64, code: i64) -> str:
    """The same lines come up game after game, and a number is the quickest key for them."""
    key: int = (round * 8 + seat) * MOVE_LIMIT + code
    line = _LINES.get(key)
    if line is None:
        if len(_LINES) == CACHED_MOVE_LINES:
            _LINES.clear()
        line = _LINES[key] = move_line(round, seat, MOVES[code])
    return line


class _UndoPoint:
    """A person's decision, or tiles told: the moves made before it, and the tiles turned up."""

    def __init__(self, seat: i64, moves: int, tiles_turned_up: i64) -> None:
        self.seat = seat
        self.moves = moves
        self.tiles_turned_up = tiles_turned_up


class Table:
    """A game in progress, with its history, its forfeits and undo. It never waits or does I/O.

    `play`, `reveal`, `forfeit` and `undo` return the lines that they add to the log, after its
    `game` line. What they refuse is an IllegalMove, and changes nothing.
    """

    def __init__(
        self,
        game: Game,
        *,
        people: Collection[int] = (),
        logged: bool = True,
        with_events: bool = False,
    ) -> None:
        """`game` is at its start, and only the table plays on it. Only `people` may undo,
        and whoever tells the tiles.

        Lines and events take time to make, so a driver that reads none can do without.
        """
        self.faults: list[Forfeit] = []
        self._people = set_of(people)
        self._logged = logged
        self._with_events = with_events
        self.tiles_are_told = are_tiles_told(game)
        self._can_undo = bool(people) or self.tiles_are_told
        self._origin = game.copy() if self._can_undo else game
        self._undo_points: list[_UndoPoint] = []
        self.game = game
        self._recorder: Recorder = record(game, with_events)
        self._moves: i64 = 0
        self._codes: list[int] = []  # of those moves, where they can be undone
        self._notes: dict[int, str] = {}  # by the number of the move
        self._events: list[Event] = []
        self._idle_at = -1  # the number of moves when a reply last made none
        self._outcome: Outcome | None = None
        # By seat, and up to its fault: its moves outside the mayor phase, and those left to `auto`.
        self.decisions: list[int] = [0] * game.players
        self.left_to_auto: list[int] = [0] * game.players
        self._forfeited: i64 = 0
        self.unknown_words: list[str] = []  # in replies of `fill`, as `Trial` gives them

    @property
    def wants_tile(self) -> bool:
        """Whether it is the turn of `reveal`, and of no seat."""
        return wants_tile(self.game)

    def view(self, seat: i64) -> View:
        return view_of(self.game, seat)

    def state(self, viewer: i64) -> State:
        """The game now, as a seat, a SPECTATOR or EVERYONE may see it."""
        return game_as_seen(self.game, viewer)

    def events(self, viewer: i64, start: int = 0) -> list[Event]:
        """All that has happened, or all from an index on, as the viewer may see it.

        An undo takes events back, so after one they are to be read anew.
        """
        from pr_cli.table.events import as_seen

        assert self._with_events
        return [as_seen(event, viewer) for event in self._events[start:]]

    def outcome(self) -> Outcome:
        """As if the game ended now."""
        return self._outcome or outcome_of(self.game, self.faults)

    def play(self, seat: i64, reply: object) -> str:
        """Play a reply of any form, whole or not at all. The game's last one adds the result."""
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
            lines = self._made(round, seat, code, None)
        elif isinstance(reply, str) and reply == "auto":
            lines = self._play_auto(seat)
        else:
            lines = self._play_in_full(reply)
        if point is not None and point.moves < self._moves:
            self._undo_points.append(point)
        return lines + self._result() if game.over else lines

    def reveal(self, reply: object) -> str:
        """Tell one or more of the tiles that are wanted, all or none."""
        if not wants_tile(self.game):
            raise IllegalMove("no tile is to be turned up now")
        moves = expand_tiles(self.state(EVERYONE), read_reply(reply).items)
        if point := self._undo_point(self.game.seat):
            self._undo_points.append(point)
        lines = "".join([self._make(move, None) for move in moves])
        return lines + self._result() if self.game.over else lines

    def forfeit(self, seat: int, kind: str, message: str) -> str:
        """The seat can no longer win. Its decisions are still to be made, by a stand-in."""
        fault = _new_forfeit(seat, kind, message, self._moves)
        self._note_fault(fault)
        return fault_line(fault) if self._logged else ""

    def undo(self, seat: i64) -> str:
        """Return to a person's last decision. `game` is then a new one, played up to there.

        Where tiles are told, it is the last of any person's or the last tiles, again and again.
        """
        self._check_undo(seat)
        points = self._undo_points
        kept = self._codes[: points[-1].moves]
        line = undo_line(self._moves - len(kept))
        moves = [(MOVES[code], self._notes.get(number)) for number, code in enumerate(kept, 1)]
        faults = after_undo(self.faults, len(kept))
        self.game = self._origin.copy()
        self._recorder = record(self.game, self._with_events)
        self.faults, self._codes, self._notes, self._events = [], [], {}, []
        self._moves = 0
        self._idle_at, self._outcome, self._undo_points = -1, None, []
        self.restore(moves, faults)
        self._undo_points = points[:-1]
        return line if self._logged else ""

    def restore(self, moves: Iterable[tuple[Move, str | None]], faults: Iterable[Forfeit]) -> None:
        """Take up the moves, each with its note, and the faults that a log has already."""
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
        if not self._logged:
            return ""
        self._outcome = self.outcome()
        return result_line(self._outcome)

    def _check_undo(self, seat: i64) -> None:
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
        if points[-1].tiles_turned_up != self._recorder.tiles_turned_up:
            raise IllegalMove(
                Translatable("cannot undo: a tile has been turned up since your last decision")
            )

    def _undo_point(self, seat: i64) -> _UndoPoint | None:
        if not contains(self._people, seat) and not wants_tile(self.game):
            return None
        return _UndoPoint(seat, self._moves, self._recorder.tiles_turned_up)

    def _play_auto(self, seat: i64) -> str:
        """What `expand` would give, with no trial on a copy: a bare `auto` cannot fail."""
        game = self.game
        is_placing = game.decision == "mayor"
        move = greedys_move(view_of(game, seat))
        self._count_auto(seat, move)
        lines = self._make(move, None)
        while is_placing and game.decision == "mayor" and game.seat == seat:
            lines += self._make(greedys_move(view_of(game, seat)), None)
        return lines

    def _play_in_full(self, reply: object) -> str:
        items, note = read_reply(reply)
        trial = tried(self.state(EVERYONE), items)
        moves = trial.moves
        self.unknown_words += trial.unknown_words
        if trial.ends_in_auto:
            self._count_auto(self.game.seat, moves[-1])
        if not moves:
            if self._idle_at == self._moves:
                raise IllegalMove(NOTHING_TO_KEEP)
            self._idle_at = self._moves
        return "".join([self._make(move, None if at else note) for at, move in enumerate(moves)])

    def _is_counted(self, seat: i64, code: i64) -> bool:
        return not contains(self._forfeited, seat) and verb_of(code) not in (
            PLACE,
            PLACE_NOBLE,
            TAKE_COLONIST,
            TAKE_NOBLE,
            OFF,
            ON,
        )

    def _count_auto(self, seat: i64, move: Move) -> None:
        if self._is_counted(seat, _CODES[move]):
            self.left_to_auto[seat] += 1

    def _make(self, move: Move, note: str | None) -> str:
        round, seat = self.game.round, self.game.seat
        self.game.play(move)
        return self._made(round, seat, _CODES[move], note or None)

    def _made(self, round: i64, seat: i64, code: i64, note: str | None) -> str:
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
        from pr_cli.table.events import actions_in

        snapshots, self._recorder.snapshots = self._recorder.snapshots, []
        self._events += actions_in(snapshots, self.state(EVERYONE), self._moves, note)

    def _note_fault(self, fault: Forfeit) -> None:
        fault = with_points(fault, self.game)
        self._forfeited |= bit(fault.seat)
        self.faults.append(fault)
        self._events.append(fault)
        self._outcome = None

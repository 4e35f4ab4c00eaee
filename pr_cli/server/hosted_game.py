"""The game at a hosted table, as a value that never changes.

A move must not take effect before it is safely in the log. So `play`, `forfeit` and `undo` change
nothing: each returns a `Change` with the lines to log and the game after them, and the caller
adopts that game once the lines are stored.

Events would take megabytes for each game, so they are not kept. A `Table` is set up whenever one is
needed, and is then dropped.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

import attrs

from pr_cli.api.game import Game, record
from pr_cli.api.notation import MOVES, Move, target_text
from pr_cli.api.outcome import Forfeit, Outcome, outcome_of
from pr_cli.api.view_parts import PastMove, past_move
from pr_cli.core.recorder import Recorder
from pr_cli.core.visibility import SPECTATOR
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.lines import fault_line
from pr_cli.table.events import Action
from pr_cli.table.phases import placing_start
from pr_cli.table.table import Table


class PublicMove(NamedTuple):
    """A logged move, and the tiles that were turned up before the next one."""

    seat: int
    move: Move
    tiles: tuple[str, ...]


class Change(NamedTuple):
    """A change that is yet to be made: the log's new `lines`, and the game `after` them.

    `actions` are the moves and automatic steps in the change, as a spectator sees them. An undo or
    a forfeit has no actions.
    """

    lines: str
    after: "HostedGame"
    actions: Sequence[Action] = ()


@attrs.frozen
class HostedGame:
    """A hosted game at one moment, with its logged `moves` and its `faults`.

    `start` and `now` are the game before and after those moves. Only copies of them are played on.
    `question` numbers the present decision by counting the log's lines other than forfeits and the
    result. So no number is used twice, even after an undo or a restart of the host.
    """

    start: Game
    now: Game
    moves: tuple[PublicMove, ...] = ()
    faults: tuple[Forfeit, ...] = ()
    question: int = 1

    @classmethod
    def from_log(cls, logged: LoggedGame) -> Self:
        """Return the game as it stands at the end of `logged`."""
        start = logged.start()
        now = start.copy()
        recorder = record(now)
        for each in logged.moves:
            now.play(each.move)
        question = logged.last_line - len(logged.faults) - logged.outcome.finished
        return cls(start, now.copy(), _public_moves(recorder), logged.faults, question)

    @property
    def deciding(self) -> int | None:
        """The seat that is to decide, or None if the game is over."""
        return None if self.now.over else self.now.seat

    @property
    def is_mid_placing(self) -> bool:
        """Whether the seat to decide has placed some of its workers."""
        placing = self.now.decision == "mayor"
        return placing and self._placing_start(self.now.seat, len(self.moves)) < len(self.moves)

    def has_forfeited(self, seat: int) -> bool:
        return any(fault.seat == seat for fault in self.faults)

    def asks(self, seat: int | None) -> bool:
        """Return whether the client in `seat` is to answer now. A watcher's `seat` is None."""
        return seat is not None and seat == self.deciding and not self.has_forfeited(seat)

    def outcome(self) -> Outcome:
        return outcome_of(self.now, self.faults)

    def actions(self, first: int, end: int | None = None) -> list[Action]:
        """Return the actions of the logged `moves[first:end]`, as a spectator sees them."""
        game = self.start.copy()
        for made in self.moves[:first]:
            game.play(made.move)
        table = Table(game, logged=False, with_events=True)
        table.restore([(made.move, None) for made in self.moves[first:end]], [])
        return _actions(table)

    def can_undo(self, seat: int | None, people: Collection[int]) -> bool:
        """Return whether `seat` is still playing, and `undo` would succeed for it with `people`."""
        if seat is None or self.now.over or self.has_forfeited(seat):
            return False
        for made in reversed(self.moves):
            if made.tiles or made.seat in people:
                return made.seat == seat and not made.tiles
        return False

    def play(self, seat: int, reply: object) -> Change:
        """Return the change that the `reply` of `seat` makes, or raise IllegalMove."""
        # The table lasts for one reply, so it could not tell a second idle `keep` from a first.
        table = Table(self.now.copy(), with_events=True, allows_idle_keep=False)
        table.faults = list(self.faults)
        lines = table.play(seat, reply)
        made = _public_moves(table.recorder)
        after = attrs.evolve(
            self, now=table.game.copy(), moves=self.moves + made, question=self.question + len(made)
        )
        return Change(lines, after, _actions(table))

    def forfeit(self, seat: int, kind: str, message: str) -> Change:
        """Return the change in which `seat` forfeits, for a fault of this `kind` and `message`."""
        fault = Forfeit(seat, kind, message, len(self.moves))
        return Change(fault_line(fault), attrs.evolve(self, faults=(*self.faults, fault)))

    def undo(self, seat: int, people: Collection[int]) -> Change:
        """Return the change that goes back to the last decision of `seat`, or raise IllegalMove.

        All the placements of one turn count as one decision, along with any `on` and `off` moves
        among them. `people` are the seats whose moves no one else may take back.
        """
        table = Table(self.start.copy(), people=people)
        table.restore([(made.move, None) for made in self.moves], self.faults)
        # The number of moves up to and including the seat's last.
        end = max((at for at, made in enumerate(self.moves, 1) if made.seat == seat), default=0)
        kept = max(0, end - 1)
        is_placing = self.is_mid_placing and self.deciding == seat
        if is_placing or (end and self.moves[kept].move.verb == "place"):
            kept = self._placing_start(seat, end)
        line = table.undo(seat, len(self.moves) - kept)
        after = HostedGame(
            self.start, table.game.copy(), self.moves[:kept], tuple(table.faults), self.question + 1
        )
        return Change(line, after)

    def _placing_start(self, seat: int, end: int) -> int:
        """Return the index at which `seat` began the placements that end the first `end` moves.

        If those moves do not end in placements by `seat`, the result is `end`.
        """
        return placing_start([(made.seat, made.move) for made in self.moves[:end]], seat)


def _actions(table: Table) -> list[Action]:
    """Return all the actions at `table`, as a spectator sees them."""
    return [event for event in table.events(SPECTATOR) if isinstance(event, Action)]


def _public_moves(recorder: Recorder) -> tuple[PublicMove, ...]:
    """Return the unforced moves in `recorder`, each with the tiles that were turned up after it.

    Tiles that a player drew come first. A new row of face-up tiles is sorted, since the order in
    which it left the stack is not public.
    """
    turned_up: list[list[int]] = []  # for each chosen move, the codes of the `reveal`s after it
    for code in recorder.inputs:
        if MOVES[code].verb == "reveal":
            turned_up[-1].append(code)
        else:
            turned_up.append([])
    chosen: list[tuple[PastMove, list[str]]] = []  # each with the tiles drawn before the next
    for past in map(past_move, recorder.history):
        if not past.forced:
            chosen.append((past, []))
        if past.tile:
            chosen[-1][1].append(past.tile)
    made = []
    for (past, drawn), codes in zip(chosen, turned_up, strict=True):
        row = [target_text(MOVES[code]) for code in sorted(codes[len(drawn) :])]
        made.append(PublicMove(past.seat, past.move, (*drawn, *row)))
    return tuple(made)

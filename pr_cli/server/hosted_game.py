"""The game at a hosted table. A change is worked out first, and made only once it is logged.

It keeps no events, which would take megabytes: a `Table` is set up for as long as one is needed.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, Self

import attrs

from pr_cli.api.game import Game, record
from pr_cli.api.notation import IllegalMove, Move
from pr_cli.api.outcome import Forfeit, Outcome, outcome_of
from pr_cli.api.view_parts import past_move
from pr_cli.core.visibility import SPECTATOR
from pr_cli.logs.games import LoggedGame
from pr_cli.logs.lines import fault_line, undo_line
from pr_cli.table.events import Action
from pr_cli.table.shorthands import NOTHING_TO_KEEP
from pr_cli.table.table import Table


class PublicMove(NamedTuple):
    """A logged move, and the tiles that were turned up before the next one."""

    seat: int
    move: Move
    tiles: tuple[str, ...]


class Change(NamedTuple):
    """The log's new `lines`, the game `after` them, and the `actions` as a spectator sees them."""

    lines: str
    after: "HostedGame"
    actions: Sequence[Action] = ()


@attrs.frozen
class HostedGame:
    """Neither of its games is ever played on.

    `question` numbers the decision. It counts the log's lines but for forfeits, so it never comes
    back, after an undo or a restart either.
    """

    start: Game
    now: Game
    moves: tuple[PublicMove, ...] = ()
    faults: tuple[Forfeit, ...] = ()
    question: int = 1

    @classmethod
    def from_log(cls, logged: LoggedGame) -> Self:
        start = logged.start()
        now, moves = _played(start, [each.move for each in logged.moves])
        question = logged.last_line - len(logged.faults) - logged.outcome.finished
        return cls(start, now, moves, logged.faults, question)

    @property
    def deciding(self) -> int | None:
        return None if self.now.over else self.now.seat

    @property
    def is_mid_placing(self) -> bool:
        """Whether the seat to decide has placed some of its workers."""
        placed = [made for made in self.moves[-1:] if made.move.verb == "place"]
        return self.now.decision == "mayor" and any(made.seat == self.now.seat for made in placed)

    def has_forfeited(self, seat: int) -> bool:
        return any(fault.seat == seat for fault in self.faults)

    def asks(self, seat: int | None) -> bool:
        """Whether the client in that seat is to answer."""
        return seat is not None and seat == self.deciding and not self.has_forfeited(seat)

    def outcome(self) -> Outcome:
        return outcome_of(self.now, self.faults)

    def recent_actions(self, moves: int) -> list[Action]:
        game = self.start.copy()
        for made in self.moves[:-moves]:
            game.play(made.move)
        table = Table(game, logged=False, with_events=True)
        table.restore([(made.move, None) for made in self.moves[-moves:]], [])
        return _actions(table)

    def play(self, seat: int, reply: object) -> Change:
        table = Table(self.now.copy(), with_events=True)
        table.faults = list(self.faults)
        lines, actions = table.play(seat, reply), _actions(table)
        if not lines:
            raise IllegalMove(NOTHING_TO_KEEP)
        now, moves = _played(self.now, [a.move for a in actions if a.move and not a.forced])
        question = self.question + len(moves)
        after = attrs.evolve(self, now=now, moves=self.moves + moves, question=question)
        return Change(lines, after, actions)

    def forfeit(self, seat: int, kind: str, message: str) -> Change:
        fault = Forfeit(seat, kind, message, len(self.moves))
        return Change(fault_line(fault), attrs.evolve(self, faults=(*self.faults, fault)))

    def undo(self, seat: int, people: Collection[int]) -> Change:
        """Back to the seat's last decision. All the placings of one turn count as one."""
        table = Table(self.start.copy(), people=people, logged=False)
        table.restore([(made.move, None) for made in self.moves], self.faults)
        table.undo(seat)
        kept = max(at for at, made in enumerate(self.moves) if made.seat == seat)
        while kept and self._is_placing(kept, seat) and self._is_placing(kept - 1, seat):
            table.undo(seat)
            kept -= 1
        after = HostedGame(
            self.start, table.game.copy(), self.moves[:kept], tuple(table.faults), self.question + 1
        )
        return Change(undo_line(len(self.moves) - kept), after)

    def _is_placing(self, index: int, seat: int) -> bool:
        return (self.moves[index].seat, self.moves[index].move.verb) == (seat, "place")


def _actions(table: Table) -> list[Action]:
    return [event for event in table.events(SPECTATOR) if isinstance(event, Action)]


def _played(start: Game, moves: Iterable[Move]) -> tuple[Game, tuple[PublicMove, ...]]:
    game, made = start.copy(), []
    for move in moves:
        seat, recorder = game.seat, record(game)
        game.play(move)
        tiles = [tile for entry in recorder.history if (tile := past_move(entry).tile)]
        if recorder.tiles_turned_up > len(tiles):
            tiles += game.view(seat).face_up
        made.append(PublicMove(seat, move, tuple(tiles)))
    return game.copy(), tuple(made)

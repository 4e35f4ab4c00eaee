"""Our own copy of a hosted game, made from its public moves and the tiles that were turned up.

Its seed is drawn here, and its stack is in no order, so nothing in it comes from a secret.
"""

import attrs

from pr_cli.api.game import Game, start_game
from pr_cli.api.outcome import FAULT_KINDS
from pr_cli.api.rules import read_rules
from pr_cli.core import tiles
from pr_cli.core.formats import FIRST_FORMAT, NEWEST_FORMAT
from pr_cli.core.state import State
from pr_cli.core.visibility import EVERYONE
from pr_cli.server.protocol import Data, field_of
from pr_cli.table.events import Action, Event, as_seen
from pr_cli.table.table import Table


class Mirror:
    """It is read as a `Table` is. What does not fit the game is a ValueError."""

    def __init__(self, start: Data) -> None:
        field_of(start, "format").format_up_to(NEWEST_FORMAT)
        format = field_of(start, "format").integer(FIRST_FORMAT, NEWEST_FORMAT)
        rules = read_rules(field_of(start, "rules"), format)
        self.moves: list[Data] = []
        self.table = Table(
            start_game(start["players"], None, rules, None, True), logged=False, with_events=True
        )
        self._events: list[Event] = []
        self._read = 0
        self._reveal(start["tiles"])

    @property
    def game(self) -> Game:
        return self.table.game

    def state(self, viewer: int) -> State:
        return self.table.state(viewer)

    def events(self, viewer: int, start: int = 0) -> list[Event]:
        """As at the host's table, where turning up a tile is part of the action before it."""
        for event in self.table.events(EVERYONE, self._read):
            self._read += 1
            if not (isinstance(event, Action) and event.before.step.is_chance):
                self._events.append(event)
            elif self._events and isinstance(last := self._events[-1], Action):
                self._events[-1] = attrs.evolve(last, after=event.after)
        return [as_seen(event, viewer) for event in self._events[start:]]

    def follow(self, moves: list[Data], forfeits: list[Data]) -> None:
        """Take in new moves, and all the forfeits so far."""
        for fault in forfeits[len(self.table.faults) :]:
            seat = field_of(fault, "seat").integer(0, self.game.players - 1)
            kind = FAULT_KINDS[field_of(fault, "kind").id(FAULT_KINDS, "kind of fault")]
            self.table.forfeit(seat, kind, "")
        for made in moves:
            self.table.play(field_of(made, "seat").integer(0, self.game.players - 1), made["move"])
            self._reveal(made.get("tiles", []))
            self.moves.append(made)

    def _reveal(self, told: list[str]) -> None:
        while self.table.wants_tile:
            state = self.state(EVERYONE)
            wanted = tiles.missing_from_row(state) if state.step is tiles.FILL_ROW else 1
            self.table.reveal(told[:wanted])
            told = told[wanted:]

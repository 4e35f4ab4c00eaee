"""A client's own copy of a hosted game, made from its public moves and the tiles turned up.

The host's seed and the order of its stack are secret. So the copy is a game whose tiles are *told*:
it stops whenever a tile is to be turned up, and is given the one that the host has reported. The
prompt, the printed tables and bots can then use it like a local game.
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
    """A copy of a hosted game, with the `game`, `state` and `events` of a `Table`.

    `moves` holds the host's moves that it has played. Data that does not fit the game raises a
    ValueError.
    """

    def __init__(self, start: Data) -> None:
        """Set up the game that `start`, a part of the host's first `game` message, describes."""
        field_of(start, "format").format_up_to(NEWEST_FORMAT)
        format = field_of(start, "format").integer(FIRST_FORMAT, NEWEST_FORMAT)
        rules = read_rules(field_of(start, "rules"), format)
        self.moves: list[Data] = []
        self.table = Table(
            start_game(start["players"], None, rules, None, True), logged=False, with_events=True
        )
        self._events: list[Event] = []
        self._events_read = 0
        self._reveal(start["tiles"])

    @property
    def game(self) -> Game:
        return self.table.game

    def state(self, viewer: int) -> State:
        """Return the game now, as `viewer` may see it."""
        return self.table.state(viewer)

    def events(self, viewer: int, start: int = 0) -> list[Event]:
        """Return the events from the index `start` on, as `viewer` may see them.

        In our copy, turning up a tile is an action of its own. It is merged into the action before
        it here, so that the events are the same as at the host's table.
        """
        for event in self.table.events(EVERYONE, self._events_read):
            self._events_read += 1
            if not (isinstance(event, Action) and event.before.step.is_chance):
                self._events.append(event)
            elif self._events and isinstance(last := self._events[-1], Action):
                self._events[-1] = attrs.evolve(last, after=event.after)
        return [as_seen(event, viewer) for event in self._events[start:]]

    def follow(self, moves: list[Data], forfeits: list[Data]) -> None:
        """Play the host's new `moves`, and record those of `forfeits` that are new.

        `forfeits` lists all forfeits of the game so far.
        """
        for fault in forfeits[len(self.table.faults) :]:
            seat = field_of(fault, "seat").integer(0, self.game.players - 1)
            kind = FAULT_KINDS[field_of(fault, "kind").id(FAULT_KINDS, "kind of fault")]
            self.table.forfeit(seat, kind, "")
        for made in moves:
            self.table.play(field_of(made, "seat").integer(0, self.game.players - 1), made["move"])
            self._reveal(made.get("tiles", []))
            self.moves.append(made)

    def _reveal(self, told: list[str]) -> None:
        """Turn up tiles from `told`, in their order, for as long as the game wants one."""
        while self.table.wants_tile:
            state = self.state(EVERYONE)
            wanted = tiles.missing_from_row(state) if state.step is tiles.FILL_ROW else 1
            self.table.reveal(told[:wanted])
            told = told[wanted:]

"""The JSON messages that a program is sent, whether it is a `pipe` seat or a `cmd:` seat.

This module is compiled, since a program is sent a whole position for each decision.
"""

from functools import cache
from typing import Any

from pr_cli.api.game import Game, View, history_entries, view_as_state
from pr_cli.api.notation import IllegalMove
from pr_cli.api.position.writer import is_in_phase, write_position
from pr_cli.api.rules import write_rules
from pr_cli.api.seeds import bot_seed
from pr_cli.api.view_parts import past_move
from pr_cli.core import builder, draft
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.components import BUILDER
from pr_cli.core.state import State

PROTOCOL = 1

ProtocolMessage = dict[str, Any]


@cache
def _past_move_data(entry: int) -> ProtocolMessage:
    """Return the JSON object for `entry`, a move as the game's history encodes it."""
    return past_move(entry)._asdict()


def _is_builder(state: State, seat: int) -> bool:
    """Return whether `seat` chose the builder phase that is under way, and so has its privilege."""
    return is_in_phase(state) and state.role == BUILDER and state.chooser == seat


class SeatMessages:
    """The maker of the messages for one seat in one game.

    It counts the moves that the seat has been told of, so that each move is sent once.
    """

    def __init__(self, game: Game, seat: int) -> None:
        self._game = game
        self._seat = seat
        self._moves_told = 0

    def start(self) -> ProtocolMessage:
        """Return the `start` message, which opens a game."""
        buildings = self._game.view(self._seat).buildings
        return {
            "type": "start",
            "protocol": PROTOCOL,
            "seat": self._seat,
            "players": self._game.players,
            "rules": write_rules(self._game.rules),
            "buildings": {name: building._asdict() for name, building in buildings.items()},
            "seed": bot_seed(self._game.seed, self._seat),
        }

    def decide(self, view: View) -> ProtocolMessage:
        """Return the `decide` message for `view`, with the moves since the last such message."""
        state = view_as_state(view)
        me, is_builder = state.players[self._seat], _is_builder(state, self._seat)
        since = history_entries(view, self._moves_told)
        self._moves_told += len(since)
        return {
            "type": "decide",
            "seat": self._seat,
            "decision": view.decision,
            "legal": view.legal,
            "switches": view.switches,
            "time_left": view.time_left,
            "prices": {
                PLACE_NAMES[building]: builder.price(state, me, building, is_builder)
                for building in ids_in(state.in_play | draft.on_offer(state))
            },
            "view": write_position(state, False),
            "since": [_past_move_data(entry) for entry in since],
        }

    def preview(self, view: View, moves: list[str]) -> ProtocolMessage:
        """Return the `preview` message, with each of `moves` previewed in `view` or refused."""
        previews: dict[str, object] = {}
        refused: dict[str, str] = {}
        for move in moves:
            try:
                previews[move] = [each._asdict() for each in view.preview(move)]
            except IllegalMove as refusal:
                refused[move] = str(refusal)
        return {"type": "preview", "seat": self._seat, "previews": previews, "refused": refused}

    def error(self, reason: str) -> ProtocolMessage:
        """Return the `error` message, which gives the `reason` why a reply was refused."""
        return {"type": "error", "seat": self._seat, "message": reason}

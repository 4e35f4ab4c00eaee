"""The messages that a program is sent, whether it sits at a pipe or was started by `cmd:`."""

from typing import Any

from pr_cli.api.game import Game, View, history_entries
from pr_cli.api.rules import write_rules
from pr_cli.api.seeds import bot_seed
from pr_cli.api.view_parts import past_move

PROTOCOL = 1

Message = dict[str, Any]


class SeatMessages:
    """One seat's side of one game: it knows how much of the history that seat has been told."""

    def __init__(self, game: Game, seat: int) -> None:
        self._game = game
        self._seat = seat
        self._told = 0

    def start(self) -> Message:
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

    def news(self, view: View) -> list[int]:
        """The entries of the history since the last call."""
        entries = history_entries(view, self._told)
        self._told += len(entries)
        return entries

    def decide(self, view: View) -> Message:
        phase = view.phase
        is_builder = phase is not None and (phase.role, phase.chooser) == ("builder", self._seat)
        return {
            "type": "decide",
            "seat": self._seat,
            "decision": view.decision,
            "legal": view.legal,
            "switches": view.switches,
            "time_left": view.time_left,
            "prices": {name: view.price(name, is_builder) for name in view.buildings},
            "view": view.position(),
            "since": [past_move(entry)._asdict() for entry in self.news(view)],
        }

    def error(self, reason: str) -> Message:
        return {"type": "error", "seat": self._seat, "message": reason}

"""Who is reading: what the seats are called, and whose chips may be shown."""

from collections.abc import Sequence

import attrs

from pr_cli.api.position.writer import sees_chips
from pr_cli.core.components import NONE
from pr_cli.core.state import State
from pr_cli.util.output import paint
from pr_cli.util.text import NAME_WIDTH, seat_label

EVERYONE = NONE
NO_ONE = -2

_SEAT_COLOURS = ("cyan", "magenta", "yellow", "green", "bright_blue")


@attrs.frozen
class Audience:
    """`viewer` is the seat whose chips are no secret here, or EVERYONE, or NO_ONE."""

    names: Sequence[str]
    viewer: int = EVERYONE

    def label(self, seat: int, width: int = NAME_WIDTH) -> str:
        return paint(seat_label(seat, self.names[seat], width), fg=_SEAT_COLOURS[seat])

    def chips(self, state: State, seat: int) -> int | None:
        return state.players[seat].chips if sees_chips(state, self.viewer, seat) else None

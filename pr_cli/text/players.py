"""What the players are called in a terminal."""

from collections.abc import Sequence

from pr_cli.util.output import paint
from pr_cli.util.text import NAME_WIDTH, seat_label

Names = Sequence[str]  # by seat

_SEAT_COLOURS = ("cyan", "magenta", "yellow", "green", "bright_blue")


def player_label(names: Names, seat: int, width: int = NAME_WIDTH) -> str:
    """For example "P2 greedy", in the seat's colour."""
    return paint(seat_label(seat, names[seat], width), fg=_SEAT_COLOURS[seat])

"""The labels by which tables refer to the players."""

from collections.abc import Sequence

from pr_cli.util.language import pgettext
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.text import NAME_WIDTH, seat_label

Names = Sequence[str]  # by seat

_SEAT_COLOURS = ("cyan", "magenta", "yellow", "green", "bright_blue")


def shown_name(name: str) -> str:
    """Return a seat's `name` to show. A person who gave none is "human", which is translated."""
    return pgettext("a player with no name", "human") if name == "human" else name


def player_label(names: Names, seat: int, style: Style = PLAIN, width: int = NAME_WIDTH) -> str:
    """Return the label of `seat`, such as "P2 greedy", with its name cut to `width`.

    If `style` has colour, each seat has its own.
    """
    return style.paint(seat_label(seat, shown_name(names[seat]), width), fg=_SEAT_COLOURS[seat])

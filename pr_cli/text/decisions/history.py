"""A game's logged moves as lists, in the words in which they can be typed."""

from collections.abc import Sequence
from itertools import groupby

from pr_cli.api.names import move_name
from pr_cli.logs.games import LoggedMove
from pr_cli.text.players import Names, player_label
from pr_cli.util.language import _
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.tables import room_for
from pr_cli.util.text import folded

_NAME_WIDTH = 10


def _mover(made: LoggedMove, names: Names, style: Style = PLAIN) -> str:
    """Return the label of the player who `made` a move, or the word "tiles" for a told tile."""
    if made.move.verb == "reveal":
        return _("tiles")
    return player_label(names, made.seat, style, _NAME_WIDTH)


def moves_in_a_line(moves: Sequence[LoggedMove], names: Names) -> str:
    """Return `moves` by player, as in "P1 Ann: role settler, plant corn; P2 Ben: plant sugar"."""
    return "; ".join(
        f"{mover}: {', '.join(move_name(made.move) for made in run)}"
        for mover, run in groupby(moves, lambda made: _mover(made, names))
    )


def _round_table(moves: Sequence[tuple[str, LoggedMove]], names: Names, style: Style) -> str:
    """Return a table with a row for each player's turn in `moves`, pairs of a prefix and a move.

    The choice of a role always begins a new row.
    """
    turns: list[tuple[str, list[str]]] = []
    for prefix, made in moves:
        mover = _mover(made, names, style)
        if not turns or turns[-1][0] != mover or made.move.role:
            turns.append((mover, []))
        turns[-1][1].append(prefix + move_name(made.move))
    room = room_for(1, [[mover, ""] for mover, _items in turns])
    return style.table([[mover, folded(items, room)] for mover, items in turns], align="ll")


def history_table(
    moves: Sequence[LoggedMove], names: Names, first: int | None = 1, style: Style = PLAIN
) -> str:
    """Return `moves` under the heading of each round, with a row for each player's turn.

    The moves are numbered from `first`, or not at all if that is None.
    """
    prefixed = [(f"{first + at} " if first else "", made) for at, made in enumerate(moves)]
    blocks = []
    for round, run in groupby(prefixed, lambda pair: pair[1].round):
        blocks.append(style.paint(_("Round {round}", round=round), bold=True))
        blocks.append(_round_table(list(run), names, style))
    return "\n".join(blocks)

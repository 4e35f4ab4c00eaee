"""The innermost game loop, in which matches spend their time. It is apart so as to be compiled."""

from collections.abc import Callable

from pr_cli.api.game import View
from pr_cli.table.table import Table


def play_to_the_end(
    table: Table, deciders: list[Callable[[View], object]], on_lines: Callable[[str], object] | None
) -> None:
    """Play the game at `table` until it is over, or a seat or the table raises an exception.

    `deciders` has the function that answers for each seat. `on_lines` is given the log lines of
    each reply.
    """
    game = table.game
    while not game.over:
        seat = game.seat
        lines = table.play(seat, deciders[seat](table.view(seat)))
        if on_lines is not None:
            on_lines(lines)

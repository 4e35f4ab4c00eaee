"""The stretch of the game loop in which matches spend their time. It is compiled."""

from collections.abc import Callable

from pr_cli.api.game import View
from pr_cli.table.table import Table


def play_to_the_end(
    table: Table, deciders: list[Callable[[View], object]], on_lines: Callable[[str], object] | None
) -> None:
    """Ask and play, until the game is over or a seat or the table raises something."""
    game = table.game
    while not game.over:
        seat = game.seat
        lines = table.play(seat, deciders[seat](table.view(seat)))
        if on_lines is not None:
            on_lines(lines)

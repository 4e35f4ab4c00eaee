"""A table from a game of a log."""

from collections.abc import Collection

from pr_cli.logs.games import LoggedGame
from pr_cli.table.table import Table


def table_after(
    logged: LoggedGame, moves: int | None = None, people: Collection[int] = ()
) -> Table:
    """The table, with its events, after so many logged moves, by default all."""
    table = Table(logged.start(), people=people, with_events=True)
    table.restore([(each.move, each.note) for each in logged.moves[:moves]], logged.faults)
    return table

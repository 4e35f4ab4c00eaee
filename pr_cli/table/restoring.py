"""Setting up a table from a logged game. It is apart from `table.py`, which reads no logs."""

from collections.abc import Collection

from pr_cli.logs.games import LoggedGame
from pr_cli.table.table import Table


def table_after(
    logged: LoggedGame, moves: int | None = None, people: Collection[int] = ()
) -> Table:
    """Return a table at which the first `moves` moves of the game `logged` have been played.

    By default all moves are played. The table records events, and `people` are the seats that may
    undo.
    """
    table = Table(logged.start(), people=people, with_events=True)
    table.restore([(each.move, each.note) for each in logged.moves[:moves]], logged.faults)
    return table

"""Replacing the last moves of a game with others, which the log records as an undo and moves."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pr_cli.logs.games import LoggedMove
from pr_cli.logs.lines import move_line, noted_move_line, result_line
from pr_cli.table.events import Action
from pr_cli.table.table import Table


class Rewrite(NamedTuple):
    """A change of a game's history: the last `undo_count` logged moves make way for `moves`."""

    undo_count: int
    moves: Sequence[LoggedMove]


def logged_moves(actions: Iterable[Action]) -> list[LoggedMove]:
    """Return the moves of `actions` that a log holds, which are all but the forced ones."""
    return [
        LoggedMove(action.before.round, action.seat, action.move, action.note)
        for action in actions
        if action.move and not action.forced
    ]


def rewrite_between(old: Sequence[LoggedMove], new: Sequence[LoggedMove]) -> Rewrite:
    """Return the smallest rewrite that turns a game of the moves `old` into one of `new`."""
    differing = (at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    kept = next(differing, min(len(old), len(new)))
    return Rewrite(len(old) - kept, new[kept:])


def apply_rewrite(table: Table, rewrite: Rewrite) -> str:
    """Carry out `rewrite` at `table`, and return the new lines of the log.

    The moves have to be legal. If `Table.undo` refuses the undo, nothing is changed.
    """
    lines = [table.undo(table.game.seat, rewrite.undo_count)] if rewrite.undo_count else []
    table.restore([(made.move, made.note) for made in rewrite.moves], [])
    for round, seat, move, note in rewrite.moves:
        lines.append(
            noted_move_line(round, seat, move, note) if note else move_line(round, seat, move)
        )
    return "".join(lines) + (result_line(table.outcome()) if table.game.over else "")

"""The coach's tables: ranked moves, and a seat's costliest decisions."""

from collections import Counter
from collections.abc import Sequence

from pr_cli.api.notation import Move, target_text
from pr_cli.text.phrases import times
from pr_cli.util.tables import table
from pr_cli.util.text import folded

_MOVE_WIDTH = 28


def ranking_table(ranked: Sequence[tuple[str, float]], legal: Sequence[str]) -> str:
    """Each move has its number in the menu of legal moves."""
    rows = [[legal.index(move) + 1, move, f"{chance:.0%}"] for move, chance in ranked]
    return table(rows, ["#", "move", "chance to win"], "rlr")


def brief_moves(moves: Sequence[Move]) -> str:
    """Placements by their places alone: `place corn x2, harbor`."""
    if not moves or moves[0].verb != "place":
        return "; ".join(moves)
    first, *others = times(Counter(map(target_text, moves)))
    return folded([f"place {first}", *others], _MOVE_WIDTH)


def mistakes_table(
    mistakes: Sequence[tuple[int | str, int, Sequence[Move], Sequence[Move], float]],
    number_header: str = "move",
) -> str:
    """Each row is the move's number, its round, what was played, what was better, and the loss."""
    rows = [
        [number, round, brief_moves(played), brief_moves(better), f"{lost:.0%}"]
        for number, round, played, better, lost in mistakes
    ]
    return table(rows, [number_header, "round", "played", "better", "lost"], "rrllr")

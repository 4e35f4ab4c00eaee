"""Takes the move that looks best right now: income first, points later, and no lookahead.

This bot also answers `auto` and finishes forfeited games, so it gives one plain move from any
position, with no memory and no chance. Its rules of thumb are compiled, from pr_cli/ai/greedy.py.
"""

from pr_cli import Move, View
from pr_cli.api.game import greedys_move


def choose(view: View) -> Move:
    return greedys_move(view)

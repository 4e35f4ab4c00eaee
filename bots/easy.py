"""Misjudges about half of its choices of a role, a tile or a building."""

from pr_cli import Move, View
from pr_cli.coach.levels import LEVELS


def choose(view: View) -> list[Move]:
    return LEVELS["easy"].choose(view)

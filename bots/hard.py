"""Searches some way ahead, and makes only small mistakes."""

from pr_cli import Move, View
from pr_cli.coach.levels import HARD


def choose(view: View) -> list[Move]:
    return HARD.choose(view)

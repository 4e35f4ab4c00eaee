"""Searches some way ahead, and seldom misjudges a choice."""

from pr_cli import Move, View
from pr_cli.coach.levels import LEVELS


def choose(view: View) -> list[Move]:
    return LEVELS["hard"].choose(view)

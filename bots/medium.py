"""Plays as greedy does, unless a short search shows that to be a clear mistake."""

from pr_cli import Move, View
from pr_cli.coach.levels import MEDIUM


def choose(view: View) -> list[Move]:
    return MEDIUM.choose(view)

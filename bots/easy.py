"""Plays as greedy does, unless a very short search shows that to be a large mistake."""

from pr_cli import Move, View
from pr_cli.coach.levels import EASY


def choose(view: View) -> list[Move]:
    return EASY.choose(view)

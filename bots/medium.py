"""Plays by rules of thumb, and sees most of what they would cost."""

from pr_cli import Move, View
from pr_cli.coach.levels import MEDIUM


def choose(view: View) -> list[Move]:
    return MEDIUM.choose(view)

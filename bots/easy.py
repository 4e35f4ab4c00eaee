"""Plays by rules of thumb, and sees only the largest of its mistakes."""

from pr_cli import Move, View
from pr_cli.coach.levels import EASY


def choose(view: View) -> list[Move]:
    return EASY.choose(view)

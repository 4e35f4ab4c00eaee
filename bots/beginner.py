"""Makes sensible moves, but can hardly tell the better ones. It is weaker than greedy."""

from pr_cli import Move, View
from pr_cli.coach.levels import LEVELS


def choose(view: View) -> list[Move]:
    return LEVELS["beginner"].choose(view)

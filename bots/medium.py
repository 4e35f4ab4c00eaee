"""Looks a little way ahead, and misjudges a choice now and then."""

from pr_cli import Move, View
from pr_cli.coach.levels import LEVELS


def choose(view: View) -> list[Move]:
    return LEVELS["medium"].choose(view)

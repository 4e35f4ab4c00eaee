"""The champion's search as a service: its moves, hints, and the analysis of a game."""

from pr_cli.coach.advice import Budget, best_moves

__all__ = ["Budget", "best_moves"]

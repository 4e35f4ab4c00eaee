"""The champion's search as a service: its moves, hints, and the analysis of a game.

These words are used throughout the package:

- A *playout* is one pass of the search: down its tree to a new position, which the network rates.
- A *choice* is what a seat does at one decision: one move, or in the mayor phase a *placement*,
  which is all the moves that place its workers. The search numbers its choices as *actions*.
- A *chance* is a seat's probability of winning, from 0 to 1. Its *margin* is by how many points its
  final score is expected to be above that of its best rival.
- A *deal* is one guess at the hidden order of the stack of tiles.
- A *rollout* is a game that the network plays on for some rounds, without a search.
"""

from pr_cli.coach.advice import Budget, best_moves

__all__ = ["Budget", "best_moves"]

"""Finding the first decision at which the two games of a pair part ways."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.notation import Move
from pr_cli.logs.games import LoggedMove


class Divergence(NamedTuple):
    """The first decision that two games from one start answer differently.

    `moves` logged moves come before it in NEW's game. `new` and `old` are the two answers of
    `seat`, each of which is one move, or in the mayor phase a list of placements.
    """

    moves: int
    seat: int
    decision: str
    new: list[Move]
    old: list[Move]


def first_divergence(
    game: Game, new: Iterable[LoggedMove], old: Iterable[LoggedMove]
) -> Divergence | None:
    """Return where the moves `new` and `old` first lead to different positions, or None.

    `game` is at the start of both, and is played on. Placing the same colonists in another order is
    no divergence.
    """
    made = 0
    for ours, theirs in zip(_answers(new), _answers(old), strict=False):
        if ours != theirs:
            other = game.copy()
            found = Divergence(made, game.seat, str(game.decision), ours, theirs)
            other.play(theirs)
            game.play(ours)
            if game.key() != other.key():
                return found
        else:
            for move in ours:
                game.play(move)
        made += len(ours)
    return None


def _answers(moves: Iterable[LoggedMove]) -> Iterator[list[Move]]:
    """Yield each of `moves` in a list of its own, but a seat's run of placements as one list."""
    for placer, run in groupby(moves, lambda m: m.seat if m.move.verb == "place" else None):
        if placer is None:
            yield from ([logged.move] for logged in run)
        else:
            yield [logged.move for logged in run]

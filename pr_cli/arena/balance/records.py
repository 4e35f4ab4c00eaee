"""The summary that a balance study keeps of each game."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.outcome import Outcome
from pr_cli.logs.games import LoggedMove
from pr_cli.logs.line_parser import LogLine

_BUILD_OR_DRAFT_LINE: Final = re.compile(
    r'^\{"type":"move",[^\n]*?"move":"(?:build|draft) .*', re.M
)


class Purchase(NamedTuple):
    building: str
    seat: int
    round: int


class Record(NamedTuple):
    """The summary of one game.

    `scores` and `points` go by seat, and `points` are the scores before any bids are paid.
    `for_sale` has the buildings that were in the supply after any draft.
    """

    scores: Sequence[float]
    points: Sequence[float]
    winners: Sequence[int]
    rounds: int
    for_sale: frozenset[str]
    purchases: Sequence[Purchase]


def building_moves(lines: str) -> list[LoggedMove]:
    """Return the `draft` and `build` moves in `lines`, the log text of one game.

    Parsing every line would be slow, so they are found by a pattern, which works only on lines that
    pr-cli wrote.
    """
    return [LogLine(text).move() for text in _BUILD_OR_DRAFT_LINE.findall(lines)]


def record_of(game: Game, moves: Iterable[LoggedMove], outcome: Outcome) -> Record:
    """Return the record of the game that began as `game`, had `moves`, and ended in `outcome`.

    The draft's moves are played on `game`, to learn which buildings were for sale. A purchase is
    never a forced move, so `moves` has them all.
    """
    purchases = []
    for round, seat, move, _ in moves:
        if move.verb == "draft":
            game.play(move)
        elif move.verb == "build":
            purchases.append(_purchase(str(move.building), seat, round))
    supply = game.view(0).supply.buildings
    sources = zip(outcome.chips, outcome.building_vp, outcome.bonus, outcome.nobles, strict=True)
    return Record(
        scores=outcome.scores,
        points=tuple(map(sum, sources)),
        winners=outcome.winners,
        rounds=outcome.rounds,
        for_sale=_for_sale(tuple([building for building in supply if supply[building]])),
        purchases=tuple(purchases),
    )


# These two caches let records share equal values, which keeps each to a few hundred bytes.
_purchase = cache(Purchase)


@lru_cache(maxsize=256)
def _for_sale(buildings: tuple[str, ...]) -> frozenset[str]:
    """Return `buildings` as a set. The cache lets records with the same buildings share it."""
    return frozenset(buildings)

"""The little that a study keeps of each game."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Final, NamedTuple

from pr_cli.api.game import Game
from pr_cli.api.outcome import Outcome
from pr_cli.logs.games import LoggedMove
from pr_cli.logs.line_parser import LogLine

_ABOUT_BUILDINGS: Final = re.compile(r'^\{"type":"move",[^\n]*?"move":"(?:build|draft) .*', re.M)


class Purchase(NamedTuple):
    building: str
    seat: int
    round: int


class Record(NamedTuple):
    """`points` are the scores before any bids, and `for_sale` the buildings at the start."""

    scores: Sequence[float]
    points: Sequence[float]
    winners: Sequence[int]
    rounds: int
    for_sale: frozenset[str]
    purchases: Sequence[Purchase]


def building_moves(lines: str) -> list[LoggedMove]:
    """The draft and the purchases in a game's lines, as we write them. Parsing all is slow."""
    return [LogLine(text).move() for text in _ABOUT_BUILDINGS.findall(lines)]


def record_of(game: Game, moves: Iterable[LoggedMove], outcome: Outcome) -> Record:
    """`game` is at its start, and is played through the draft. No purchase is ever forced."""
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


# Records share what they have in common, which keeps each to a few hundred bytes.
_purchase = cache(Purchase)


@lru_cache(maxsize=256)
def _for_sale(buildings: tuple[str, ...]) -> frozenset[str]:
    return frozenset(buildings)

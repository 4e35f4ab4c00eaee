"""The score, the large buildings' bonuses and the tie-break (SCO-1 to SCO-3)."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core.bits import bit, first, rest, size
from pr_cli.core.buildings import (
    CITY_HALL,
    CLOISTER,
    CUSTOMS_HOUSE,
    FORTRESS,
    GUILD_HALL,
    LARGE,
    PRODUCTION,
    RESIDENCE,
    ROYAL_GARDEN,
    SMALL_PLANTS,
    VP,
)
from pr_cli.core.components import ISLAND_SPACES, total
from pr_cli.core.player import Player

_RESIDENCE_BY_TILES: Final = vec[i64]([4] * 10 + [5, 6, 7])
_CLOISTER_BY_SETS: Final = vec[i64]([0, 1, 3, 6, 10])
_TIE_BREAK_RANGE: Final = 1 << 30


def bonus_of(player: Player, building: i64) -> i64:
    """What a large building would add if it were occupied."""
    if building == GUILD_HALL:
        return 2 * size(player.city & PRODUCTION) - size(player.city & SMALL_PLANTS)
    if building == RESIDENCE:
        return _RESIDENCE_BY_TILES[ISLAND_SPACES - player.free_island]
    if building == FORTRESS:
        return player.workers // 3
    if building == CUSTOMS_HOUSE:
        return player.chips // 4
    if building == CITY_HALL:
        return size(player.city & ~PRODUCTION)
    if building == CLOISTER:  # X1-16
        sets: i64 = 0
        for tiles in player.tiles:
            sets += tiles // 3
        return _CLOISTER_BY_SETS[sets]
    if building == ROYAL_GARDEN:
        return player.nobles
    return 0


def bonus(player: Player) -> i64:
    """An occupied large building scores even while switched off (OFF-2)."""
    points: i64 = 0
    buildings = LARGE & player.occupied
    while buildings:
        points += bonus_of(player, first(buildings))
        buildings = rest(buildings)
    return points


def printed_vp(player: Player) -> i64:
    points: i64 = 0
    buildings = player.city
    while buildings:
        points += VP[first(buildings)]
        buildings = rest(buildings)
    return points


def score(player: Player) -> i64:
    return player.chips + printed_vp(player) + bonus(player) + player.nobles


def tie_break(player: Player) -> i64:
    return player.doubloons + total(player.goods)


def winners(players: vec[Player]) -> i64:
    """The set of seats that share the win (SCO-3)."""
    seats: i64 = 0
    best: i64 = 0
    for seat in range(len(players)):
        own = standing(players[seat])
        if own > best:
            seats, best = 0, own
        if own == best:
            seats |= bit(seat)
    return seats


def standing(player: Player) -> i64:
    """One number that orders players by score, then by the tie-break."""
    return score(player) * _TIE_BREAK_RANGE + tie_break(player)

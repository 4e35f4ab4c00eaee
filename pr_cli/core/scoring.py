"""The score, the large buildings' bonuses and the tie-break (SCO-1 to SCO-3)."""

from typing import Any, Final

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
)
from pr_cli.core.components import ISLAND_SPACES, total
from pr_cli.core.player import Player
from pr_cli.core.ruleset import BID_STEPS, Ruleset
from pr_cli.core.state import State

_RESIDENCE_BY_TILES: Final = vec[i64]([4] * 10 + [5, 6, 7])
_CLOISTER_BY_SETS: Final = vec[i64]([0, 1, 3, 6, 10])
_TIE_BREAK_RANGE: Final = 1 << 30


def bonus_of(player: Player, building: i64) -> i64:
    """Return the bonus points that the large `building` gives `player` if it is occupied."""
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


def bonus_if_owned(player: Player, building: i64) -> i64:
    """Return what `bonus_of` would give once `player` owns `building`, which may count itself."""
    owner = Player(player)
    if not owner.owns(building):
        owner.add_building(building)
    return bonus_of(owner, building)


def bonus(player: Player) -> i64:
    """Return the bonus points of `player`'s occupied large buildings.

    A building counts even if it is switched off (OFF-2).
    """
    points: i64 = 0
    buildings = LARGE & player.occupied
    while buildings:
        points += bonus_of(player, first(buildings))
        buildings = rest(buildings)
    return points


def building_vp(ruleset: Ruleset, player: Player) -> i64:
    """Return the victory points of `player`'s buildings, without the large buildings' bonuses."""
    points: i64 = 0
    buildings = player.city
    while buildings:
        points += ruleset.vp[first(buildings)]
        buildings = rest(buildings)
    return points


def score_in_steps(ruleset: Ruleset, player: Player, seat: i64) -> i64:
    """Return the score of `player` less the bid of `seat`, in quarter points (SCO-1, HOU-2).

    A bid is a handicap that a house rule gives a seat. BID_STEPS of these steps make a point.
    """
    points = player.chips + building_vp(ruleset, player) + bonus(player) + player.nobles
    return points * BID_STEPS - ruleset.bid_steps[seat]


def as_points(steps: i64) -> Any:
    """Return `steps` quarter points as points: an int if they are whole, and otherwise a float.

    The return type is not `float`, because compiled code would then convert the int.
    """
    if steps % BID_STEPS == 0:
        return steps // BID_STEPS
    return int(steps) / int(BID_STEPS)


def score(ruleset: Ruleset, player: Player, seat: i64) -> Any:
    """Return the score of `player` at `seat` in points, as an int if it is whole."""
    return as_points(score_in_steps(ruleset, player, seat))


def tie_break(player: Player) -> i64:
    """Return what decides between equal scores: `player`'s doubloons plus barrels."""
    return player.doubloons + total(player.goods)


def winners(state: State) -> i64:
    """Return the set of seats that share the win (SCO-3)."""
    seats: i64 = 0
    best: i64 = 0
    for seat in range(state.ruleset.players):
        own = standing(state, seat)
        if seats == 0 or own > best:
            seats, best = 0, own
        if own == best:
            seats |= bit(seat)
    return seats


def standing(state: State, seat: i64) -> i64:
    """Return a number for `seat` that orders players by score, and then by the tie-break."""
    player = state.players[seat]
    return score_in_steps(state.ruleset, player, seat) * _TIE_BREAK_RANGE + tie_break(player)

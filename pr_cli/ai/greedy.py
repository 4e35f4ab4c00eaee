"""The rules of thumb of the bot `greedy`: income first, points later, and no lookahead.

Each legal move gets a worth, and the highest is played. `pass` is worth 0, and so is a verb that
has no rule here. Throughout, `me` is the player to act and `left` is the result of `_time_left`.
Nothing is read that is secret from that seat.

Seeded games with `greedy` or `auto` in them depend on every figure here, and on the order in which
the floats are added up.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core import builder, craftsman, moves, trader
from pr_cli.core.bits import contains, first, rest
from pr_cli.core.buildings import (
    BASE_VIOLET,
    CIRCLES,
    LARGE,
    NEW_BUILDINGS,
    NOBLE_BUILDINGS,
    PLACE_NAMES,
    PLANTS,
    PLANTS_FOR,
    SAN_JUAN,
    by_place,
)
from pr_cli.core.components import (
    BUILDER,
    CAPTAIN,
    CORN,
    CRAFTSMAN,
    GOOD_COUNT,
    MAYOR,
    NONE,
    QUARRY,
    SETTLER,
    TRADER,
    kinds_in,
    total,
)
from pr_cli.core.moves import target_of, verb_of
from pr_cli.core.player import Player
from pr_cli.core.state import State

# How much we like to make each good, from corn to coffee.
_CROP_WORTH: Final = vec[float]([4.1, 1.9, 2.7, 2.7, 3.2])
# How much we like what a building does, with the whole game still to come.
_EFFECT_BY_NAME: Final = {
    "small-market": 3.5, "hacienda": 1.9, "construction-hut": 1.5, "small-warehouse": 2.4,
    "hospice": 1.3, "office": 1.0, "large-market": 3.3, "large-warehouse": 0.9, "factory": 6.7,
    "university": 1.0, "harbor": 10.5, "wharf": 7.0,
    "aqueduct": 1.9, "forest-house": 1.4, "black-market": 2.0, "storehouse": 2.4, "guesthouse": 1.5,
    "trading-post": 4.0, "church": 3.9, "small-wharf": 4.6, "lighthouse": 6.7, "library": 6.1,
    "specialty-factory": 4.3, "union-hall": 6.8, "land-office": 1.5, "chapel": 3.6, "villa": 8.7,
    "hunting-lodge": 2.0, "zoning-office": 3.5, "royal-supplier": 3.0, "jeweler": 7.8,
}  # fmt: skip
_LARGE_BONUS: Final = 5.0
_USUAL_ROUNDS: Final = 17.0

_EFFECT: Final = vec[float]([_EFFECT_BY_NAME.get(name, _LARGE_BONUS) for name in PLACE_NAMES])
_GOOD_MADE: Final = by_place(lambda row: row.good)
_SMALL_BASE_BUILDINGS: Final[i64] = BASE_VIOLET & ~LARGE
_SMALL_EXPANSION_BUILDINGS: Final[i64] = (NEW_BUILDINGS | NOBLE_BUILDINGS) & ~LARGE


def greedy_move(state: State) -> i64:
    """Return the legal move that is worth most. Of equal ones it returns the first."""
    me, left = state.player, _time_left(state)
    best, most = NONE, 0.0
    for index in range(state.legal_count):
        move = state.legal_move(index)
        worth = _worth(state, me, move, left)
        if index == 0 or worth > most:
            best, most = move, worth
    return best


def _time_left(state: State) -> float:
    """Return the share of the game still to come: nearly 1 at the start, 0 in the last round."""
    return 0.0 if state.endings else max(0.15, 1 - int(state.round) / _USUAL_ROUNDS)


def _worth(state: State, me: Player, move: i64, left: float) -> float:
    """Return the worth to `me` of the legal `move`, on a scale on which `pass` is worth 0."""
    verb, target = verb_of(move), target_of(move)
    if verb == moves.PLACE:
        return _circle_worth(me, target)
    if verb == moves.PLACE_NOBLE:
        return _circle_worth(me, target) + (
            0.1 if contains(_SMALL_EXPANSION_BUILDINGS, target) else 0.0
        )
    if verb in (moves.GUEST, moves.GUEST_NOBLE):
        return _circle_worth(me, target) - 1
    if verb == moves.ROLE:
        doubloons = int(state.role_doubloons[target])
        return _role_worth(state, me, target, left) + doubloons * (0.6 + 0.8 * left)
    if verb == moves.BUILD:
        return _building_worth(state, me, target, builder.price(state, me, target, False), left)
    if verb == moves.PLANT:
        return _tile_worth(me, target, left)
    if verb == moves.PLANT_FOREST:
        return 2.5 * left
    if verb == moves.DRAW:  # The hacienda's tile is free, and the land-office's is not.
        return left - 0.5 if state.role == TRADER else 9.0
    if verb == moves.DISCARD:  # Only a plantation that we cannot use.
        return 1.0 if CORN < target < GOOD_COUNT and _spare_tiles(me, target) > 1 else -1.0
    if verb == moves.DRAFT:  # Prefer new buildings, since they are the point of a draft.
        return _EFFECT[target] + (0.0 if contains(_SMALL_BASE_BUILDINGS, target) else 2.0)
    if verb in (moves.PAY_COLONIST, moves.PAY_NOBLE):
        return (-1.0 if verb == moves.PAY_NOBLE else 0.0) - (0.1 if target == SAN_JUAN else 3.0)
    if verb == moves.PAY_CHIP:
        return -1.0
    if verb in (moves.TAKE_NOBLE, moves.SUPPLY, moves.SHIP_SMALL_WHARF):
        return 0.1
    return _barrel_worth(state, me, move)


def _barrel_worth(state: State, me: Player, move: i64) -> float:
    """Return the worth of `move` if it ships, sells, takes, keeps or pays barrels, or else 0."""
    verb, good = verb_of(move), target_of(move)
    if verb == moves.SHIP:
        good = moves.shipped_good(move)
        room = moves.shipped_size(move) - state.aboard[good]
        return int(min(me.goods[good], room)) - _price(me, good) / 20
    if verb == moves.SHIP_WHARF:
        return int(me.goods[good]) - 0.5
    if verb == moves.SELL:
        return _price(me, good) - 0.4
    if verb == moves.POST:
        return int(trader.post_price(me, good, False)) - 0.4
    if verb in (moves.EXTRA, moves.SAVE):
        return 1 + _price(me, good)
    if verb == moves.STORE:
        return int(me.goods[good]) + _price(me, good) / 20
    if verb == moves.PAY_BARREL:
        return -0.5 - 0.3 * _price(me, good)
    return 0.0


def _price(me: Player, good: i64, is_chooser: bool = False) -> float:
    """Return what the trading house would pay `me` for `good`."""
    return int(trader.sale_price(me, good, is_chooser))


def _role_worth(state: State, me: Player, role: i64, left: float) -> float:
    """Return roughly how many doubloons more `role` is worth to `me` than to the others."""
    if role == SETTLER:
        return 0.3 * left * _best_tile(state, me, left)
    if role == MAYOR:
        return 0.2 + _need_of_workers(me, left) + int(state.noble_ship)
    if role == BUILDER:
        return 0.4 * _best_purchase(state, me, left)
    if role == TRADER:
        return _best_sale(state, me) * (0.4 + 0.4 * left)
    if role not in (CRAFTSMAN, CAPTAIN):
        return 0.6 + 0.4 * left
    ours, others = _barrels(me, role), 0.0
    for player in state.players:
        if player is not me:
            others += _barrels(player, role)
    theirs = others / int(state.ruleset.players - 1)
    if role == CRAFTSMAN:
        return 0.4 * ours - 0.5 * theirs + (0.5 if ours > 0 and left > 0 else 0.0)
    return (1.1 * ours - 0.5 * theirs + (1.1 if ours > 0 else 0.0)) * (1 - 0.7 * left)


def _barrels(player: Player, role: i64) -> float:
    """Return how many barrels of `player` the phase of `role` is about.

    For CAPTAIN they are the barrels that it holds, and otherwise those that it would produce.
    """
    if role == CAPTAIN:
        return int(total(player.goods))
    barrels: i64 = 0
    for good in range(GOOD_COUNT):
        barrels += craftsman.output(player, good)
    return int(barrels)


def _best_tile(state: State, me: Player, left: float) -> float:
    """Return the worth of the best tile that `me` could take as settler."""
    tiles = kinds_in(state.face_up)
    best = _tile_worth(me, QUARRY, left) if state.quarries > 0 else 0.0
    while tiles:
        best = max(best, _tile_worth(me, first(tiles), left))
        tiles = rest(tiles)
    return best


def _need_of_workers(me: Player, left: float) -> float:
    """Return the worth of putting a worker in each of `me`'s unoccupied buildings."""
    need, empty = 0.0, me.city & me.vacant & ~me.occupied
    while empty:
        need += 2.9 if contains(LARGE, first(empty)) else 1.3 * left
        empty = rest(empty)
    return need


def _best_purchase(state: State, me: Player, left: float) -> float:
    """Return the worth of the best building that `me` could pay for as builder.

    The result is 0 if `me` can pay for no building. Room in the city is not checked.
    """
    on_sale = state.for_sale & ~me.city
    best, is_first = 0.0, True
    while on_sale:
        price = builder.price(state, me, first(on_sale), True)
        if price <= me.doubloons:
            worth = _building_worth(state, me, first(on_sale), price, left)
            best, is_first = worth if is_first else max(best, worth), False
        on_sale = rest(on_sale)
    return best


def _best_sale(state: State, me: Player) -> float:
    """Return the best price that `me` would get as trader for a good not yet in the house."""
    best = 0.0
    for good in range(GOOD_COUNT):
        if me.goods[good] > 0 and state.trading_house[good] == 0:
            best = max(best, _price(me, good, True))
    return best


def _tile_worth(me: Player, tile: i64, left: float) -> float:
    """Return the worth to `me` of one more `tile`, which is a plantation or a quarry."""
    if tile == QUARRY:
        return 0.5 + 5.4 * left - 1.2 * int(me.tiles[tile])
    if tile == CORN:
        return _CROP_WORTH[tile]
    if _spare_tiles(me, tile) < 0:
        return _CROP_WORTH[tile] + 0.8
    return _CROP_WORTH[tile] * (0.3 if me.tiles[tile] > 0 else 0.7)


def _building_worth(state: State, me: Player, building: i64, price: i64, left: float) -> float:
    """Return the worth of `building`: its points and its future use, less a charge for `price`."""
    points, circles = int(state.ruleset.vp[building]), CIRCLES[building]
    if contains(LARGE, building):
        bonus = _LARGE_BONUS * (1 - left) if circles > 0 else 0.0
        surcharge = int(state.ruleset.cost[building] - 10)  # by a house rule
        return points + bonus - 0.3 * surcharge
    effect = _EFFECT[building]
    if contains(PLANTS, building):
        good = _GOOD_MADE[building]
        barrels = max(0, int(min(circles, _spare_tiles(me, good))))
        variety = 1.9 if barrels > 0 and me.city & PLANTS_FOR[good] == 0 else 0.0
        effect = _CROP_WORTH[good] * (0.8 * barrels + variety) - 0.5 * int(circles)
    return points + effect * left - (0.3 * int(price) + 1.7) * min(1.0, 2.4 * left)


def _circle_worth(me: Player, place: i64) -> float:
    """Return what one more worker on `place` is worth to `me`."""
    if place == QUARRY:
        return 3.8 - 0.5 * int(me.workers_on(place))
    if place == CORN:
        return _CROP_WORTH[place] + 0.3
    if place < GOOD_COUNT:
        return _chain_worth(me, place, True)
    if contains(PLANTS, place):
        return _chain_worth(me, _GOOD_MADE[place], False)
    return 9.0 if contains(LARGE, place) else 0.5 * _EFFECT[place]


def _chain_worth(me: Player, good: i64, on_tile: bool) -> float:
    """Return the worth of one more worker for `good`, on a tile if `on_tile` or else in a plant.

    A barrel needs a worker in both. Completing such a pair is worth most. Starting one is worth
    something only on a tile, and only if it can be completed.
    """
    on_tiles = me.workers_on(good)
    in_plants = _plant_circles(me, good) - me.empty_circles(PLANTS_FOR[good])
    if (on_tiles < in_plants) if on_tile else (in_plants < on_tiles):
        return 10.0
    if on_tile and me.vacant & PLANTS_FOR[good] and me.workers_on(SAN_JUAN) > 1:
        return _CROP_WORTH[good] + (-0.5 if in_plants > 0 else 0.7)
    return 0.0


def _plant_circles(me: Player, good: i64) -> i64:
    """Return the circles in `me`'s plants for `good`, including plants that are switched off."""
    circles: i64 = 0
    plants = me.city & PLANTS_FOR[good]
    while plants:
        circles += CIRCLES[first(plants)]
        plants = rest(plants)
    return circles


def _spare_tiles(me: Player, good: i64) -> i64:
    """Return how many more plantations of `good` `me` has than circles in its plants for it.

    The result is negative if there are more circles than plantations.
    """
    return me.tiles[good] - _plant_circles(me, good)

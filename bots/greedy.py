"""Takes the move that looks best right now: income first, points later, and no lookahead.

Each legal move gets a worth by a rule of thumb, and `pass` is worth 0. This bot also answers
`auto` and finishes forfeited games, so it gives one plain move from any position, with no memory
and no chance.
"""

from collections.abc import Callable

from pr_cli import Move, View

# How much we like to make each good.
CROP = {"corn": 3.0, "indigo": 2.0, "sugar": 2.6, "tobacco": 3.4, "coffee": 3.6}
# How much we like the effect of a building, with the whole game still to come.
EFFECT = {
    "small-market": 3.5, "hacienda": 2.0, "construction-hut": 1.5, "small-warehouse": 2.0,
    "hospice": 1.5, "office": 1.0, "large-market": 3.5, "large-warehouse": 1.0, "factory": 7.0,
    "university": 1.0, "harbor": 8.0, "wharf": 6.0, "aqueduct": 2.0, "forest-house": 1.5,
    "black-market": 2.0, "storehouse": 2.0, "guesthouse": 1.5, "trading-post": 4.0, "church": 3.5,
    "small-wharf": 4.0, "lighthouse": 6.0, "specialty-factory": 4.0, "library": 6.0,
    "union-hall": 6.0, "land-office": 1.5, "chapel": 3.5, "hunting-lodge": 2.0,
    "zoning-office": 3.5, "royal-supplier": 3.0, "villa": 8.0, "jeweler": 8.0,
}  # fmt: skip
LARGE_BONUS = 5.0
USUAL_ROUNDS = 17


def choose(view: View) -> Move:
    return max(view.legal, key=lambda move: WORTH[move.verb](view, move))


def time_left(view: View) -> float:
    """From 1 as the game starts to 0 in its last round."""
    return 0.0 if view.ending else max(0.15, 1 - view.round / USUAL_ROUNDS)


def workers(view: View, place: str) -> int:
    return view.me.colonists[place] + view.me.nobles[place]


def plants(view: View, good: str) -> list[str]:
    """Our buildings that process a good."""
    buildings = view.buildings
    return [name for name in view.me.city if buildings[name].good == good]


def spare_tiles(view: View, good: str) -> int:
    """How many more tiles of a good we have than circles to process it; below 0 if fewer."""
    return view.me.island[good] - sum(view.buildings[name].circles for name in plants(view, good))


def tile_worth(view: View, tile: str) -> float:
    owned = view.me.island[tile]
    if tile == "quarry":
        return 5.0 * time_left(view) + 0.5 - 1.2 * owned
    if tile == "corn" or spare_tiles(view, tile) < 0:
        return CROP[tile] + (0.0 if tile == "corn" else 1.0)
    return CROP[tile] * (0.3 if owned else 0.8)


def building_worth(view: View, name: str, price: int) -> float:
    building, left = view.buildings[name], time_left(view)
    if building.spaces > 1:
        return building.vp + (LARGE_BONUS * (1 - left) if building.circles else 0.0)
    if building.good is None:
        effect = EFFECT[name]
    else:
        barrels = max(0, min(building.circles, spare_tiles(view, building.good)))
        is_new_kind = not plants(view, building.good)
        effect = CROP[building.good] * (barrels + 1.5 * is_new_kind) if barrels else 0.0
    return building.vp + effect * left - (price * 0.3 + 1.5) * min(1.0, 2 * left)


def circle_worth(view: View, move: Move) -> float:
    """What a worker would do for us on the circle that a move names."""
    place = move.tile or move.building or "san-juan"
    if place == "quarry":
        return 3.4 - 0.5 * workers(view, place)
    if place == "corn":
        return CROP[place] + 0.5
    if place in CROP:
        return chain_worth(view, place, on_tile=True)
    building = view.buildings.get(place)
    if building is None:
        return 0.0
    if building.good:
        return chain_worth(view, building.good, on_tile=False)
    return 9.0 if building.spaces > 1 else EFFECT[place] * 0.8 + 0.1 * move.noble


def chain_worth(view: View, good: str, on_tile: bool) -> float:
    """A barrel takes a worker on a tile and one in a plant: start such a pair, or complete it."""
    in_plants = sum(workers(view, name) for name in plants(view, good))
    unmatched = workers(view, good) - in_plants
    if unmatched < 0 if on_tile else unmatched > 0:
        return 10.0
    has_plant_room = view.me.island[good] - spare_tiles(view, good) > in_plants
    if on_tile and has_plant_room and workers(view, "san-juan") > 1:
        return CROP[good] + (0.0 if in_plants else 1.0) - 0.5
    return 0.2


def best_purchase(view: View) -> float:
    prices = {
        name: view.price(name, chooser=True)
        for name, copies in view.supply.buildings.items()
        if copies and name not in view.me.city
    }
    affordable = [name for name, price in prices.items() if price <= view.me.doubloons]
    return max((building_worth(view, name, prices[name]) for name in affordable), default=0.0)


def role_worth(view: View, role: str) -> float:
    """In doubloons, roughly: what the role does for us beyond what it does for the others."""
    me, left = view.me, time_left(view)
    others = [seat for seat in range(len(view.players)) if seat != view.seat]
    match role:
        case "settler":
            tiles = [*view.face_up, *(["quarry"] if view.supply.quarries else [])]
            return 0.6 * left * max((tile_worth(view, tile) for tile in tiles), default=0.0)
        case "mayor":
            empty = [view.buildings[name] for name in me.city if not workers(view, name)]
            idle = sum(b.circles and (4.0 if b.spaces > 1 else 1.2 * left) for b in empty)
            return 0.5 + idle + view.noble_ship
        case "builder":
            return 0.5 * best_purchase(view)
        case "craftsman":
            theirs = sum(sum(view.output(seat).values()) for seat in others) / len(others)
            return 0.5 * (sum(view.output().values()) - theirs) + 0.5 * (left > 0)
        case "trader":
            wanted = [good for good in CROP if me.goods[good] and good not in view.trading_house]
            return 0.7 * max((view.sale_price(good, chooser=True) for good in wanted), default=0)
        case "captain":
            theirs = sum(sum(view.players[seat].goods.values()) for seat in others) / len(others)
            ours = sum(me.goods.values())
            return (ours - 0.5 * theirs + (ours > 0)) * (1 - 0.7 * left)
    return 1.0


def load_worth(view: View, good: str, size: int | None) -> float:
    """Ship as much as there is room for, and keep the dear barrels for the trader."""
    barrels = view.me.goods[good]
    room = next((ship.size - ship.load for ship in view.ships if ship.size == size), barrels)
    return min(barrels, room) - 0.05 * view.sale_price(good) - (0.5 if size is None else 0.0)


def payment_worth(view: View, move: Move) -> float:
    """On the black market, give up what we miss least."""
    if move.good:
        return -0.5 - 0.3 * view.sale_price(move.good)
    if move == "pay vp":
        return -1.0
    return -(2.0 if move.tile or move.building else 0.1) - move.noble


def guest_worth(view: View, move: Move) -> float:
    return circle_worth(view, move) - 1.0


# A move's `role`, `good`, `tile` or `building` is None only where its verb has none.
WORTH: dict[str, Callable[[View, Move], float]] = {
    "role": lambda view, move: role_worth(view, str(move.role)) + 0.8 * view.roles[str(move.role)],
    "draft": lambda view, move: EFFECT.get(str(move.building), LARGE_BONUS),
    "draw": lambda view, move: 9.0 if view.decision == "settler" else time_left(view) - 0.6,
    "plant": lambda view, move: max(0.1, tile_worth(view, str(move.tile))),
    "forest": lambda view, move: 2.5 * time_left(view),
    "discard": lambda view, move: (
        1.0 - tile_worth(view, str(move.tile)) if move.tile in CROP else -1
    ),
    "take": lambda view, move: move.noble,
    "place": circle_worth,
    "guest": guest_worth,
    "build": lambda view, move: building_worth(
        view, str(move.building), view.price(str(move.building))
    ),
    "pay": payment_worth,
    "extra": lambda view, move: 1 + view.sale_price(str(move.good)),
    "sell": lambda view, move: view.sale_price(str(move.good)) - 0.5,
    "post": lambda view, move: view.sale_price(str(move.good)) - 0.6,
    "supply": lambda view, move: 1.0,
    "ship": lambda view, move: load_worth(view, str(move.good), move.size),
    "wharf": lambda view, move: load_worth(view, str(move.good), None),
    "small-wharf": lambda view, move: 0.1,
    "store": lambda view, move: 10 + view.me.goods[str(move.good)],
    "save": lambda view, move: view.sale_price(str(move.good)),
    "pass": lambda view, move: 0.0,
}

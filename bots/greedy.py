"""Takes the move that looks best right now: income first, points later, and no lookahead.

Each legal move gets a worth by a rule of thumb, and `pass` is worth 0. This bot also answers
`auto` and finishes forfeited games, so it gives one plain move from any position, with no memory
and no chance.
"""

from pr_cli import Move, View

# How much we like to make each good.
CROP = {"corn": 4.1, "indigo": 1.9, "sugar": 2.7, "tobacco": 2.7, "coffee": 3.2}
# How much we like what a building does, with the whole game still to come.
BASE = {
    "small-market": 3.5, "hacienda": 1.9, "construction-hut": 1.5, "small-warehouse": 2.4,
    "hospice": 1.3, "office": 1.0, "large-market": 3.3, "large-warehouse": 0.9, "factory": 6.7,
    "university": 1.0, "harbor": 10.5, "wharf": 7.0,
}  # fmt: skip
NEW = {
    "aqueduct": 1.9, "forest-house": 1.4, "black-market": 2.0, "storehouse": 2.4, "guesthouse": 1.5,
    "trading-post": 4.0, "church": 3.9, "small-wharf": 4.6, "lighthouse": 6.7, "library": 6.1,
    "specialty-factory": 4.3, "union-hall": 6.8, "land-office": 1.5, "chapel": 3.6, "villa": 8.7,
    "hunting-lodge": 2.0, "zoning-office": 3.5, "royal-supplier": 3.0, "jeweler": 7.8,
}  # fmt: skip
EFFECT = BASE | NEW
LARGE_BONUS = 5.0
USUAL_ROUNDS = 17


def choose(view: View) -> Move:
    return max(view.legal, key=lambda move: worth(view, move))


def worth(view: View, move: Move) -> float:
    match move.split():
        case ["place", *_, place]:
            return circle_worth(view, place) + (0.1 if move.noble and place in NEW else 0)
        case ["role", role]:
            return role_worth(view, role) + view.roles[role] * (0.6 + 0.8 * time_left(view))
        case ["build", name]:
            return building_worth(view, name, view.price(name))
        case ["plant", tile]:
            return tile_worth(view, tile)
        case ["ship", good, size]:
            room = next(ship.size - ship.load for ship in view.ships if ship.size == int(size))
            return min(view.me.goods[good], room) - view.sale_price(good) / 20
        case ["wharf", good]:
            return view.me.goods[good] - 0.5
        case ["sell", good]:
            return view.sale_price(good) - 0.4
        case ["post", good]:  # It pays no market's bonus, which is all that corn would fetch.
            return view.sale_price(good) - view.sale_price("corn") - 0.4
        case ["extra" | "save", good]:
            return 1 + view.sale_price(good)
        case ["store", good]:
            return view.me.goods[good] + view.sale_price(good) / 20
        case ["draw"]:  # The hacienda's tile is free, and the land-office's is not.
            return 9 if view.decision == "settler" else time_left(view) - 0.5
        case ["forest", _]:
            return 2.5 * time_left(view)
        case ["discard", tile]:  # Only a plantation that we cannot use.
            return 1 if tile in CROP and tile != "corn" and spare_tiles(view, tile) > 1 else -1
        case ["guest", *_, place]:
            return circle_worth(view, place) - 1
        case ["draft", name]:  # Who asks for a draft wants to see the new buildings.
            return EFFECT.get(name, LARGE_BONUS) + (0 if name in BASE else 2)
        case ["pay", "colonist" | "noble", place]:
            return -move.noble - (0.1 if place == "san-juan" else 3)
        case ["pay", what]:
            return -1 if what == "vp" else -0.5 - 0.3 * view.sale_price(what)
        case ["take", "noble"] | ["supply" | "small-wharf", _]:
            return 0.1
    return 0


def role_worth(view: View, role: str) -> float:
    """In doubloons, roughly: what the role does for us beyond what it does for the others."""
    me, left = view.me, time_left(view)
    others = [seat for seat in range(len(view.players)) if seat != view.seat]
    match role:
        case "settler":
            tiles = [*view.face_up, *(["quarry"] if view.supply.quarries else [])]
            return 0.3 * left * max((tile_worth(view, tile) for tile in tiles), default=0)
        case "mayor":
            empty = [view.buildings[name] for name in me.city if not workers(view, name)]
            needs = [2.9 if idle.spaces > 1 else 1.3 * left for idle in empty if idle.circles]
            return 0.2 + sum(needs) + view.noble_ship
        case "builder":
            return 0.4 * best_purchase(view)
        case "craftsman":
            theirs = sum(sum(view.output(seat).values()) for seat in others) / len(others)
            ours = sum(view.output().values())
            return 0.4 * ours - 0.5 * theirs + (0.5 if ours and left else 0)
        case "trader":
            wanted = [good for good in CROP if me.goods[good] and good not in view.trading_house]
            price = max((view.sale_price(good, chooser=True) for good in wanted), default=0)
            return price * (0.4 + 0.4 * left)
        case "captain":
            theirs = sum(sum(view.players[seat].goods.values()) for seat in others) / len(others)
            ours = sum(me.goods.values())
            return (1.1 * ours - 0.5 * theirs + (1.1 if ours else 0)) * (1 - 0.7 * left)
    return 0.6 + 0.4 * left


def tile_worth(view: View, tile: str) -> float:
    owned = view.me.island[tile]
    if tile == "quarry":
        return 0.5 + 5.4 * time_left(view) - 1.2 * owned
    if tile == "corn":
        return CROP[tile]
    if spare_tiles(view, tile) < 0:
        return CROP[tile] + 0.8
    return CROP[tile] * (0.3 if owned else 0.7)


def building_worth(view: View, name: str, price: int) -> float:
    """Its points and its use for the rest of the game, less what else the money could buy."""
    building, left = view.buildings[name], time_left(view)
    if building.spaces > 1:
        bonus = LARGE_BONUS * (1 - left) if building.circles else 0
        return building.vp + bonus - 0.3 * (building.cost - 10)  # a house rule may change the 10
    if building.good is None:
        effect = EFFECT[name]
    else:
        barrels = max(0, min(building.circles, spare_tiles(view, building.good)))
        variety = 1.9 if barrels and not plants(view, building.good) else 0
        effect = CROP[building.good] * (0.8 * barrels + variety) - 0.5 * building.circles
    return building.vp + effect * left - (0.3 * price + 1.7) * min(1, 2.4 * left)


def best_purchase(view: View) -> float:
    copies, me = view.supply.buildings, view.me
    on_sale = [name for name in copies if copies[name] and name not in me.city]
    prices = [(name, view.price(name, chooser=True)) for name in on_sale]
    worths = [building_worth(view, name, price) for name, price in prices if price <= me.doubloons]
    return max(worths, default=0)


def circle_worth(view: View, place: str) -> float:
    """What one more worker would do for us on a tile or building."""
    if place == "quarry":
        return 3.8 - 0.5 * workers(view, place)
    if place == "corn":
        return CROP[place] + 0.3
    if place in CROP:
        return chain_worth(view, place, on_tile=True)
    building = view.buildings[place]
    if building.good:
        return chain_worth(view, building.good, on_tile=False)
    return 9 if building.spaces > 1 else 0.5 * EFFECT[place]


def chain_worth(view: View, good: str, on_tile: bool) -> float:
    """A barrel takes a worker on a tile and one in a plant: start such a pair, or complete it."""
    ours = plants(view, good)
    on_tiles, in_plants = workers(view, good), sum(workers(view, name) for name in ours)
    if (on_tiles < in_plants) if on_tile else (in_plants < on_tiles):
        return 10
    has_room = in_plants < sum(view.buildings[name].circles for name in ours)
    if on_tile and has_room and workers(view, "san-juan") > 1:
        return CROP[good] + (-0.5 if in_plants else 0.7)
    return 0


def time_left(view: View) -> float:
    """From nearly 1 as the game starts to 0 in its last round."""
    return 0 if view.ending else max(0.15, 1 - view.round / USUAL_ROUNDS)


def workers(view: View, place: str) -> int:
    return view.me.colonists[place] + view.me.nobles[place]


def plants(view: View, good: str) -> list[str]:
    """Our buildings that process a good."""
    buildings = view.buildings
    return [name for name in view.me.city if buildings[name].good == good]


def spare_tiles(view: View, good: str) -> int:
    """How many more tiles of a good we have than circles to process it; below 0 if fewer."""
    return view.me.island[good] - sum(view.buildings[name].circles for name in plants(view, good))

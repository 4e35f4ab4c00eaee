"""What stands in the way of a move, decision by decision. Only the core says what is legal."""

from collections.abc import Callable

from pr_cli.api.notation import MOVES
from pr_cli.core import builder, captain, draft, moves, settler, storage, tiles, trader
from pr_cli.core.bits import contains, size
from pr_cli.core.buildings import (
    BLACK_MARKET,
    BUILDINGS,
    COST,
    FOREST_HOUSE,
    GUESTHOUSE,
    HACIENDA,
    LAND_OFFICE,
    PLACE_NAMES,
    SMALL_WHARF,
    TRADING_POST,
    WHARF,
)
from pr_cli.core.components import QUARRY, ROLE_NAMES
from pr_cli.core.state import State

_PAYMENTS = {
    moves.PAY_CHIP: builder.A_CHIP,
    moves.PAY_BARREL: builder.A_BARREL,
    moves.PAY_COLONIST: builder.A_WORKER,
    moves.PAY_NOBLE: builder.A_WORKER,
}


def _lacks(state: State, building: int) -> str | None:
    """Why the player cannot use a building now."""
    player, name = state.player, PLACE_NAMES[building]
    if not player.owns(building):
        return f"you have no {name}"
    if contains(player.off, building):
        return f"your {name} is switched off"
    if not player.has(building):
        return f"your {name} has no colonist"
    return None if player.has_unused(building) else f"you have used your {name} in this phase"


def _no_barrel(state: State, good: int) -> str | None:
    return f"you have no {PLACE_NAMES[good]}" if state.player.goods[good] == 0 else None


def _no_circle(state: State, place: int) -> str | None:
    if state.player.circles_on(place) == 0:
        return f"you have no {PLACE_NAMES[place]}"
    is_full = not contains(state.player.vacant, place)
    return f"your {PLACE_NAMES[place]} has no empty circle" if is_full else None


def _sort(move: int) -> str:
    return "noble" if MOVES[move].noble else "colonist"


def _role(state: State, move: int) -> str | None:
    role = moves.target_of(move)
    if contains(state.options.setup.roles, role):
        return f"the {ROLE_NAMES[role]} has been taken this round"
    return f"a game of {state.options.players} has no {ROLE_NAMES[role]}"


def _draft(state: State, move: int) -> str | None:
    building = moves.target_of(move)
    if contains(state.in_play, building):
        return f"{PLACE_NAMES[building]} is in play already"
    if contains(draft.barred_by(state.in_play), building):
        return "the hacienda and the forest-house are never drafted together"
    return f"the places for buildings that cost {COST[building]} are full"


def _settle(state: State, move: int) -> str | None:
    verb, tile = moves.verb_of(move), moves.target_of(move)
    if verb == moves.DRAW:
        return _lacks(state, HACIENDA) or (None if tiles.can_draw(state) else "no tile is left")
    if verb not in (moves.PLANT, moves.PLANT_FOREST):
        return None
    if tile == QUARRY:
        if state.step is settler.SECOND_TILE:
            return "the library's second tile is never a quarry"
        if not settler.may_take_quarry(state):
            return "only the settler, or a player with a construction-hut, may take a quarry"
        return "no quarry is left"
    if state.face_up[tile] == 0:
        return f"no {PLACE_NAMES[tile]} is face up"
    return _lacks(state, FOREST_HOUSE)


def _place(state: State, move: int) -> str | None:
    if move == moves.PASS:
        return "no colonist may stay in San Juan while you have an empty circle"
    if moves.verb_of(move) not in (moves.PLACE, moves.PLACE_NOBLE):
        return None
    return _no_circle(state, moves.target_of(move)) or f"you have no {_sort(move)} to place"


def _guest(state: State, move: int) -> str | None:
    place = moves.target_of(move)
    if moves.verb_of(move) not in (moves.GUEST, moves.GUEST_NOBLE):
        return None
    if place == GUESTHOUSE:
        return "a guest moves out of the guesthouse"
    if not contains(state.player.places_with(MOVES[move].noble), GUESTHOUSE):
        return f"no {_sort(move)} is in your guesthouse"
    return (
        _no_circle(state, place)
        or "as a mayor phase opens, a guest moves only to a villa or to the mayor's library"
    )


def _build(state: State, move: int) -> str | None:
    player, building = state.player, moves.target_of(move)
    name = PLACE_NAMES[building]
    if not contains(state.in_play, building):
        return f"{name} is not in this game"
    if player.owns(building):
        return f"you own the {name} already"
    if state.copies_left(building) == 0:
        return f"no {name} is left"
    if not builder.fits(player, building):
        return f"{name} takes {BUILDINGS[building].spaces} spaces; you have {player.free_city}"
    price = builder.price(state, player, building, state.seat == state.chooser)
    credit = builder.black_market_credit(player)
    on_credit = f", and the black-market covers {credit} more" if credit else ""
    return f"{name} costs you {price}; you have {player.doubloons}{on_credit}"


def _pay(state: State, move: int) -> str | None:
    verb, target = moves.verb_of(move), moves.target_of(move)
    if move == moves.PASS:
        return f"you still owe {state.owed} for the {PLACE_NAMES[state.buying]}"
    if verb not in _PAYMENTS:
        return None
    if contains(state.paid_with, _PAYMENTS[verb]):
        return "the black-market takes at most one chip, one barrel and one colonist"
    if verb == moves.PAY_CHIP:
        return "you have no chip"
    if verb == moves.PAY_BARREL:
        return _no_barrel(state, target)
    if target == BLACK_MARKET:
        return "the black-market does not take its own worker"
    return f"you have no {_sort(move)} on {PLACE_NAMES[target]}"


def _extra(state: State, move: int) -> str | None:
    good = moves.target_of(move)
    if contains(state.kinds, good):
        return f"the supply has no {PLACE_NAMES[good]} left"
    return f"you produced no {PLACE_NAMES[good]}"


def _trade(state: State, move: int) -> str | None:
    good = moves.target_of(move)
    if moves.verb_of(move) == moves.POST:
        return _lacks(state, TRADING_POST) or _no_barrel(state, good)
    if moves.verb_of(move) != moves.SELL:
        return None
    if trader.house_is_full(state):
        return "the trading house is full"
    return _no_barrel(state, good) or f"the trading house has {PLACE_NAMES[good]} already"


def _discard(state: State, move: int) -> str | None:
    return f"you have no {PLACE_NAMES[moves.target_of(move)]} tile"


def _deal_in_land(state: State, move: int) -> str | None:
    verb = moves.verb_of(move)
    if verb not in (moves.DRAW, moves.DISCARD):
        return None
    if (verb == moves.DISCARD) != (state.player.nobles_on(LAND_OFFICE) > 0):
        return "your land-office buys a tile with a colonist, and sells one with a noble"
    return _discard(state, move) if verb == moves.DISCARD else None


def _supply(state: State, move: int) -> str | None:
    good = moves.target_of(move)
    if contains(state.kinds, good):
        return f"you have supplied {PLACE_NAMES[good]} already"
    return _no_barrel(state, good)


def _add_barrel(state: State, move: int) -> str | None:
    return _no_barrel(state, moves.target_of(move))


def _ship(state: State, good: int, ship_size: int) -> str:
    sizes, name = list(state.options.setup.ships), PLACE_NAMES[good]
    if ship_size not in sizes:
        return f"the ships have the sizes {', '.join(map(str, sizes))}"
    cargo = state.ship_good[sizes.index(ship_size)]
    if cargo == good:
        return f"the {name} ship is full"
    if state.aboard[good] > 0:
        return f"{name} goes only on the {sizes[list(state.ship_good).index(good)]}-ship"
    if captain.barrels_taken(state, sizes.index(ship_size), good, 1) == 0:
        return f"the {ship_size}-ship carries {PLACE_NAMES[cargo]}"
    return f"a larger empty ship takes more of your {name}, so you must use that one"


def _load(state: State, move: int) -> str | None:
    verb = moves.verb_of(move)
    if move == moves.PASS:
        return "you can load a cargo ship, so you must load"
    if verb == moves.SHIP:
        good = moves.shipped_good(move)
        return _no_barrel(state, good) or _ship(state, good, moves.shipped_size(move))
    if verb in (moves.SHIP_WHARF, moves.SHIP_SMALL_WHARF):
        wharf = WHARF if verb == moves.SHIP_WHARF else SMALL_WHARF
        return _lacks(state, wharf) or _no_barrel(state, moves.target_of(move))
    return None


def _keep(state: State, move: int) -> str | None:
    verb, good = moves.verb_of(move), moves.target_of(move)
    if move == moves.PASS:
        return "you keep as much as you may, so name it with `store` or `save`"
    if verb not in (moves.STORE, moves.SAVE):
        return None
    if contains(state.kinds, good):
        return f"you have stored your {PLACE_NAMES[good]} already"
    has_room = size(state.kinds) < storage.whole_kinds(state.player)
    if verb == moves.SAVE and has_room:
        return "first `store` a whole kind in your warehouse"
    if verb == moves.STORE and not has_room:
        return "you have no warehouse with room; `save` a single barrel"
    return _no_barrel(state, good) or f"you have saved all your {PLACE_NAMES[good]}"


_Reason = Callable[[State, int], str | None]


def _for_verb(verb: int, reason: _Reason) -> _Reason:
    return lambda state, move: reason(state, move) if moves.verb_of(move) == verb else None


BY_DECISION: dict[str, _Reason] = {
    "draft": _for_verb(moves.DRAFT, _draft),
    "role": _for_verb(moves.ROLE, _role),
    "settler": _settle,
    "mayor": _place,
    "builder": _for_verb(moves.BUILD, _build),
    "craftsman": _for_verb(moves.EXTRA, _extra),
    "trader": _trade,
    "captain": _load,
    "storage": _keep,
    "black-market": _pay,
    "guest": _guest,
    "hunting-lodge": _for_verb(moves.DISCARD, _discard),
    "land-office": _deal_in_land,
    "royal-supplier": _for_verb(moves.SUPPLY, _supply),
    "small-wharf": _for_verb(moves.SHIP_SMALL_WHARF, _add_barrel),
}

"""Why a move is not legal, in the game's terms. Whether it is legal, only the core decides."""

from collections.abc import Callable

from pr_cli.core import builder, captain, draft, flow, moves, settler, storage, tiles, trader
from pr_cli.core.bits import contains, size
from pr_cli.core.buildings import (
    BUILDINGS,
    COST,
    FOREST_HOUSE,
    HACIENDA,
    PLACE_NAMES,
    SAN_JUAN,
    SMALL_WHARF,
    TRADING_POST,
    WHARF,
)
from pr_cli.core.components import QUARRY, ROLE_NAMES
from pr_cli.core.state import GAME_OVER, State
from pr_cli.notation import CODES, MOVES, parse
from pr_cli.spelling import nearest, quoted

_MOVES_LISTED = 8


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
    player, place = state.player, moves.target_of(move)
    if move == moves.PASS:
        return "no colonist may stay in San Juan while you have an empty circle"
    if moves.verb_of(move) not in (moves.PLACE, moves.PLACE_NOBLE):
        return None
    if player.circles_on(place) == 0:
        return f"you have no {PLACE_NAMES[place]}"
    if not contains(player.vacant, place):
        return f"your {PLACE_NAMES[place]} has no empty circle"
    return f"you have no {'noble' if player.nobles_on(SAN_JUAN) == 0 else 'colonist'} to place"


def _build(state: State, move: int) -> str | None:
    player, building = state.player, moves.target_of(move)
    name = PLACE_NAMES[building]
    if not contains(state.in_play, building):
        return f"{name} is not in this game"
    if player.owns(building):
        return f"you have a {name} already"
    if state.copies_left(building) == 0:
        return f"no {name} is left"
    if not builder.fits(player, building):
        return f"{name} takes {BUILDINGS[building].spaces} spaces; you have {player.free_city}"
    price = builder.price(state, player, building, state.seat == state.chooser)
    credit = builder.black_market_credit(player)
    on_credit = f", and the black-market covers {credit} more" if credit else ""
    return f"{name} costs you {price}; you have {player.doubloons}{on_credit}"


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


def _switch(state: State, move: int) -> str:
    building = moves.target_of(move)
    if not state.player.owns(building):
        return f"you have no {PLACE_NAMES[building]}"
    if state.switches_in_a_row >= flow.MAX_SWITCHES_IN_A_ROW:
        return f"more than {flow.MAX_SWITCHES_IN_A_ROW} switches in a row"
    return f"your {PLACE_NAMES[building]} is {MOVES[move].verb} already"


_Reason = Callable[[State, int], str | None]


def _for_verb(verb: int, reason: _Reason) -> _Reason:
    return lambda state, move: reason(state, move) if moves.verb_of(move) == verb else None


_BY_DECISION: dict[str, _Reason] = {
    "draft": _for_verb(moves.DRAFT, _draft),
    "role": _for_verb(moves.ROLE, _role),
    "settler": _settle,
    "mayor": _place,
    "builder": _for_verb(moves.BUILD, _build),
    "craftsman": _for_verb(moves.EXTRA, _extra),
    "trader": _trade,
    "captain": _load,
    "storage": _keep,
}


def _choices(legal: list[str]) -> str:
    more = ", ..." if len(legal) > _MOVES_LISTED else ""
    return f"the legal moves are {', '.join(legal[:_MOVES_LISTED])}{more}"


def why_illegal(state: State, text: object) -> str:
    """The reason for refusing `text`, which is neither a legal move nor a legal switch."""
    if state.step is GAME_OVER:
        return "the game is over"
    legal = [str(MOVES[state.legal_move(index)]) for index in range(state.legal_count)]
    move = parse(text) if isinstance(text, str) else None
    if move is None:
        near = nearest(text, legal) if isinstance(text, str) else None
        hint = f"did you mean {near!r}?" if near else _choices(legal)
        return f"{quoted(text)} is not a move; {hint}"
    if move.verb in ("off", "on"):
        return _switch(state, CODES[move])
    decision = state.step.decision
    reason = _BY_DECISION[decision](state, CODES[move]) if decision in _BY_DECISION else None
    return reason or f"{quoted(move)} is not open at this {decision} decision; {_choices(legal)}"

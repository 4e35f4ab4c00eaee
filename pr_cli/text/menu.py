"""What each legal move costs or earns. The figures come from trying it on a copy of the state."""

from pr_cli.api.legal_moves import legal_moves
from pr_cli.api.notation import CODES, Move
from pr_cli.core import builder, captain, flow, mayor, moves, scoring, tiles, trader
from pr_cli.core.bits import contains
from pr_cli.core.buildings import BUILDINGS, LARGE, PLACE_NAMES, PLANTS_FOR
from pr_cli.core.components import (
    BUILDER,
    CAPTAIN,
    CRAFTSMAN,
    FOREST,
    GOOD_NAMES,
    MAYOR,
    NONE,
    QUARRY,
    SETTLER,
    TRADER,
)
from pr_cli.core.privilege import privilege
from pr_cli.core.state import State, Step
from pr_cli.table.events import Change, change_between
from pr_cli.text import phrases
from pr_cli.text.board import circles
from pr_cli.text.building_texts import building_effect
from pr_cli.util.output import paint
from pr_cli.util.tables import fitted, table
from pr_cli.util.text import plural


def _after(state: State, code: int) -> State:
    trial = state.copy()
    flow.apply(trial, code, False)
    return trial


def _change(before: State, after: State) -> Change:
    return change_between(before.player, after.players[before.seat])


def _after_phase(state: State) -> Change:
    """What the chooser gains in a phase that has just begun, if everyone passes where they can."""
    trial = state.copy()
    flow.advance(trial)
    while trial.role != NONE:
        flow.play(trial, trial.legal_move(trial.legal_count - 1))
    return _change(state, trial)


def _offered_by(step: Step, state: State) -> tuple[State, list[Move]]:
    """A copy of the state at a step that is about to come, and its moves there but `pass`."""
    trial = state.copy()
    trial.step = step
    flow.list_moves(trial)
    return trial, [move for move in legal_moves(trial) if move != "pass"]


def _best_sale(state: State) -> str:
    trial, sales = _offered_by(trader.TRADE, state)
    prices = {sale: _change(trial, _after(trial, CODES[sale])).doubloons for sale in sales}
    best = max(prices, key=prices.__getitem__, default=None)
    return f"{best} for {prices[best]}" if best else "the house takes nothing of yours"


def _loads(state: State) -> str:
    held = enumerate(state.player.goods)
    loads = {GOOD_NAMES[good]: captain.most_barrels_taken(state, good, n) for good, n in held}
    wharves = dict.fromkeys(m.verb for m in _offered_by(captain.LOAD, state)[1] if m.verb != "ship")
    ways = [*phrases.counted(loads), *(f"your {wharf}" for wharf in wharves)]
    return f"load {' or '.join(ways) or 'nothing on the ships'}"


def _prospect_of(state: State) -> str:
    """What the role that has just been chosen holds for its chooser."""
    player = state.player
    if state.role == SETTLER:
        if player.free_island == 0:
            return "your island is full"
        return "pick a tile first, or a quarry" if state.quarries else "pick a tile first"
    if state.role == BUILDER:
        return f"build first, for {privilege(player, True)} less"
    if state.role == TRADER:
        return _best_sale(state)
    if state.role == CAPTAIN:
        return _loads(state)
    gains = _after_phase(state)
    if state.role == MAYOR:
        return f"get {plural(gains.colonists + gains.nobles, 'colonist')}"
    if state.role == CRAFTSMAN:
        made = phrases.or_else(phrases.counted(gains.goods), "nothing")
        return f"make {', '.join([made, *phrases.earnings(gains)])}"
    return f"take {plural(gains.doubloons, 'doubloon')}"


def _purchase(state: State, building: int) -> str:
    row, cost = BUILDINGS[building], state.ruleset.cost[building]
    price = builder.price(state, state.player, building, state.seat == state.chooser)
    due = plural(price, "doubloon")
    if price < cost:
        due = f"{cost}-{cost - price}={due}"
    if price > state.player.doubloons:
        due += f" ({price - state.player.doubloons} short)"
    effect = building_effect(building)
    if contains(LARGE, building) and row.circles:
        owner = state.copy().player
        owner.add_building(building)
        effect += f" (+{scoring.bonus_of(owner, building)} now)"
    return f"{due}, {state.ruleset.vp[building]} VP: {effect}"


def _tile(state: State, tile: int, change: Change) -> str:
    player = state.player
    notes = [f"you have {player.tiles[tile] or 'none'}"]
    if tile == QUARRY:
        notes.append("makes buildings cheaper")
    elif tile == FOREST:
        notes.append("pairs make buildings cheaper")
    elif PLANTS_FOR[tile] and not PLANTS_FOR[tile] & player.city:
        notes.append("needs a production building")
    return "; ".join([*notes, *(["comes with a colonist"] if change.colonists else [])])


def _use_of(place: int) -> str:
    return building_effect(place) if place in BUILDINGS else ""


def _small_wharf(state: State, after: State, move: Move) -> str:
    """A barrel on the small-wharf earns nothing until the load is sent."""
    sent = after if move.verb == "pass" else _after(after, moves.PASS)
    reward = phrases.or_else(phrases.earnings(_change(state, sent)), "nothing")
    return f"the load earns {reward}" + ("" if move.verb == "pass" else " if it ends here")


def effect_of(state: State, move: Move) -> str:
    """Nothing hidden shows in it: a `draw` does not name its tile."""
    code = CODES[move]
    verb, target = moves.verb_of(code), moves.target_of(code)
    if verb == moves.REVEAL:
        return f"{tiles.stack_counts(state)[target]} in the stack"
    after = _after(state, code)
    change = _change(state, after)
    gains = phrases.earnings(change)
    if verb == moves.ROLE:
        return "; ".join([*gains, _prospect_of(after)])
    if verb == moves.BUILD:
        return _purchase(state, target)
    if verb == moves.DRAFT:
        row, cost = BUILDINGS[target], state.ruleset.cost[target]
        printed = "" if cost == row.cost else f" (in a place of cost {row.cost})"  # DRA-2
        return f"costs {cost}{printed}, {state.ruleset.vp[target]} VP: {building_effect(target)}"
    if verb in (moves.PLANT, moves.PLANT_FOREST):
        return _tile(state, target if verb == moves.PLANT else FOREST, change)
    if verb in (moves.GUEST, moves.GUEST_NOBLE):
        return f"{circles(state.player, target):5}  {_use_of(target)}".rstrip()
    if captain.LOAD_SMALL_WHARF in (state.step, after.step):
        return _small_wharf(state, after, move)
    if verb == moves.DRAW:
        return "; ".join([*gains, "the top tile of the stack, unseen"])
    if verb in (moves.STORE, moves.SAVE):
        held = state.player.goods[target]
        kept = held if verb == moves.STORE else after.saved[target]
        return f"keep {kept} of your {held}"
    if verb in (moves.DISCARD, moves.PAY_COLONIST, moves.PAY_NOBLE):
        now = circles(state.player, target)
        return "; ".join([*gains, *([f"{PLACE_NAMES[target]} is {now}"] if now else [])])
    gains = [f"{count:+} {good}" for good, count in change.goods.items()] + gains
    if verb == moves.SHIP and after.aboard[moves.shipped_good(code)] == move.size:
        gains.append("fills the ship")
    if verb in (moves.SELL, moves.POST) and not change.doubloons:
        gains.append("for nothing")
    if verb == moves.TAKE_NOBLE:
        gains.append("a colonist that also scores")
    return ", ".join(gains)


def _placing_menu(state: State, legal: list[Move]) -> str:
    """One row for each place. With both sorts to place, it has the noble's number too."""
    numbers: dict[int, list[int]] = {}
    for number, move in enumerate(legal, 1):
        numbers.setdefault(moves.target_of(CODES[move]), []).append(number)
    has_both = len(numbers) < len(legal)
    headers = ["#", "move", *(["noble"] if has_both else []), "now", "was", "effect"]
    rows = [
        [
            paint(str(first), bold=True),
            legal[first - 1],
            *[paint(str(number), bold=True) for number in noble],
            circles(state.player, place),
            circles(state.stood or state.player, place),
            _use_of(place),
        ]
        for place, (first, *noble) in numbers.items()
    ]
    return table(fitted(rows, headers), headers, "rlrlll" if has_both else "rllll")


def menu(state: State) -> str:
    """The legal moves, numbered from 1."""
    legal = legal_moves(state)
    if state.step is mayor.STAFF:
        return _placing_menu(state, legal)
    rows = [
        [paint(str(number), bold=True), move, effect_of(state, move)]
        for number, move in enumerate(legal, 1)
    ]
    return table(fitted(rows), align="rll")

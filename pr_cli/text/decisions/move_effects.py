"""What a legal move would cost or earn, in words.

The figures come from trying the move on a copy of the state, so no rule is repeated here.
"""

from pr_cli.ai.playout import after_phase
from pr_cli.api.legal_moves import legal_moves
from pr_cli.api.names import move_name, name_of, place_name
from pr_cli.api.notation import CODES, Move
from pr_cli.core import captain, craftsman, flow, moves, scoring, tiles, trader
from pr_cli.core.bits import contains
from pr_cli.core.buildings import BUILDINGS, CUSTOMS_HOUSE, LARGE, PLANTS_FOR, PRINTED_COST
from pr_cli.core.components import (
    BUILDER,
    CAPTAIN,
    CRAFTSMAN,
    FOREST,
    GOOD_COUNT,
    GOOD_NAMES,
    MAYOR,
    QUARRY,
    SETTLER,
    TRADER,
)
from pr_cli.core.player import Player
from pr_cli.core.privilege import privilege
from pr_cli.core.state import State, Step
from pr_cli.table.events import Change, change_between
from pr_cli.text import phrases
from pr_cli.text.board.tables import circles, price_of
from pr_cli.text.rulebook.building_texts import building_effect
from pr_cli.util.language import _, ngettext, one_of


def _after(state: State, code: int) -> State:
    """Return a copy of `state` in which the move `code`, and nothing after it, has been made."""
    trial = state.copy()
    flow.apply(trial, code, False)
    return trial


def _change(before: State, after: State) -> Change:
    """Return what the player who decides in `before` has gained by `after`."""
    return change_between(before.player, after.players[before.seat])


def _offered_by(step: Step, state: State) -> tuple[State, list[Move]]:
    """Return a copy of `state` that is moved on to `step`, and its moves there but `pass`."""
    trial = state.copy()
    trial.step = step
    flow.list_moves(trial)
    return trial, [move for move in legal_moves(trial) if move != "pass"]


def _best_sale(state: State) -> str:
    """Return the sale that would earn the trader most in `state`, such as "sell sugar for 3"."""
    trial, sales = _offered_by(trader.TRADE, state)
    prices = {sale: _change(trial, _after(trial, CODES[sale])).doubloons for sale in sales}
    best = max(prices, key=prices.__getitem__, default=None)
    if best is None:
        return _("the house takes nothing of yours")
    return _("{sale} for {price}", sale=move_name(best), price=prices[best])


def _loads(state: State) -> str:
    """Return what the captain could load first in `state`, such as "load 2 corn or 1 sugar"."""
    held = enumerate(state.player.goods)
    loads = {GOOD_NAMES[good]: captain.most_barrels_taken(state, good, n) for good, n in held}
    wharves = dict.fromkeys(m.verb for m in _offered_by(captain.LOAD, state)[1] if m.verb != "ship")
    ways = [*phrases.counted(loads), *(_("your {wharf}", wharf=name_of(w)) for w in wharves)]
    return _("load {barrels}", barrels=one_of(ways)) if ways else _("load nothing on the ships")


def _prospect_of(before: State, state: State) -> str:
    """Return what the role chosen between `before` and `state` would bring its chooser.

    The craftsman's extra barrel is left out, since the chooser has yet to pick its kind.
    """
    player = state.player
    if state.role == SETTLER:
        if player.free_island == 0:
            return _("your island is full")
        return _("pick a tile first, or a quarry") if state.quarries else _("pick a tile first")
    if state.role == BUILDER:
        return _("build first, for {discount} less", discount=privilege(player, True))
    if state.role == TRADER:
        return _best_sale(state)
    if state.role == CAPTAIN:
        return _loads(state)
    gains = _change(state, after_phase(before, moves.ROLE + state.role, craftsman.FIRST_EXTRA))
    if state.role == MAYOR:
        return ngettext(
            "get {count} colonist", "get {count} colonists", gains.colonists + gains.nobles
        )
    if state.role == CRAFTSMAN:
        barrels = ", ".join(phrases.counted(gains.goods))
        made = _("make {barrels}", barrels=barrels) if barrels else _("make nothing")
        return ", ".join([made, *phrases.earnings(gains)])
    return ngettext("take {count} doubloon", "take {count} doubloons", gains.doubloons)


def _purchase(state: State, building: int) -> str:
    """Return what `building` does, and how many doubloons the player lacks for it, if any.

    The price is left out, since the menu has a column for it.
    """
    player, effect = state.player, building_effect(building)
    is_secret = building == CUSTOMS_HOUSE and player.chips_are_secret
    if contains(LARGE, building) and BUILDINGS[building].circles and not is_secret:
        effect += " " + _("(+{points} now)", points=scoring.bonus_if_owned(player, building))
    short = price_of(state, building) - player.doubloons
    return f"{ngettext('{count} short', '{count} short', short)}; {effect}" if short > 0 else effect


def _pick(state: State, building: int) -> str:
    """Return what `building` does, and its place in the draft if its cost has been changed."""
    effect, printed = building_effect(building), PRINTED_COST[building]
    if printed == state.ruleset.cost[building]:
        return effect
    return f"{effect}; {_('in a place of cost {cost}', cost=printed)}"  # DRA-2


def _placing(state: State, place: int) -> str:
    """Return the barrels that a worker on `place` would add, or else what the place does.

    While no worker has been placed, the barrels are counted as if the player first answered `keep`.
    """
    is_after_keep = state.stood is not None and phrases.all_are_waiting(state.player)
    before = state.stood if state.stood and is_after_keep else state.player
    after = Player(before)
    if contains(after.vacant, place):
        after.add_workers(place, 1)
    more = {g: craftsman.output(after, g) - craftsman.output(before, g) for g in range(GOOD_COUNT)}
    gain = ", ".join([phrases.amount_of(GOOD_NAMES[g], f"{n:+}") for g, n in more.items() if n])
    if gain and is_after_keep:
        return _("after keep: {barrels}", barrels=gain)
    return gain or _use_of(place)


def _tile(state: State, tile: int, change: Change) -> str:
    """Return notes on taking `tile`: how many the player has, and what it needs or brings."""
    player = state.player
    held = player.tiles[tile]
    notes = [_("you have {count}", count=held) if held else _("you have none")]
    if tile == QUARRY:
        notes.append(_("makes buildings cheaper"))
    elif tile == FOREST:
        notes.append(_("pairs make buildings cheaper"))
    elif PLANTS_FOR[tile] and not PLANTS_FOR[tile] & player.city:
        notes.append(_("needs a production building"))
    return "; ".join([*notes, *([_("comes with a colonist")] if change.colonists else [])])


def _use_of(place: int) -> str:
    return building_effect(place) if place in BUILDINGS else ""


def _small_wharf(state: State, after: State, move: Move) -> str:
    """Return what the small wharf's load earns if it is sent off right after `move`.

    `state` and `after` are the states around the move. A barrel earns nothing until it is sent.
    """
    sent = after if move.verb == "pass" else _after(after, moves.PASS)
    reward = phrases.or_else(phrases.earnings(_change(state, sent)), phrases.points(0))
    if move.verb == "pass":
        return _("the load earns {reward}", reward=reward)
    return _("the load earns {reward} if it ends here", reward=reward)


def effect_of(state: State, move: Move) -> str:
    """Return what `move` would cost or earn in `state`, such as "-2 corn, +2 VP".

    It tells nothing that is hidden: the effect of `draw` does not name the tile.
    """
    code = CODES[move]
    verb, target = moves.verb_of(code), moves.target_of(code)
    if verb == moves.REVEAL:
        return _("{count} in the stack", count=tiles.stack_counts(state)[target])
    if verb in (moves.PLACE, moves.PLACE_NOBLE):
        return _placing(state, target)
    after = _after(state, code)
    change = _change(state, after)
    gains = phrases.earnings(change)
    if verb == moves.ROLE:
        return "; ".join([*gains, _prospect_of(state, after)])
    if verb == moves.BUILD:
        return _purchase(state, target)
    if verb == moves.DRAFT:
        return _pick(state, target)
    if verb in (moves.PLANT, moves.PLANT_FOREST):
        return _tile(state, target if verb == moves.PLANT else FOREST, change)
    if verb in (moves.GUEST, moves.GUEST_NOBLE):
        return _use_of(target)
    if captain.LOAD_SMALL_WHARF in (state.step, after.step):
        return _small_wharf(state, after, move)
    if verb == moves.DRAW:
        return "; ".join([*gains, _("the top tile of the stack, unseen")])
    if verb in (moves.STORE, moves.SAVE):
        held = state.player.goods[target]
        kept = held if verb == moves.STORE else after.saved[target]
        return _("keep {kept} of your {held}", kept=kept, held=held)
    if verb in (moves.DISCARD, moves.PAY_COLONIST, moves.PAY_NOBLE):
        return "; ".join(gains)
    gains = [phrases.amount_of(good, f"{n:+}") for good, n in change.goods.items()] + gains
    if verb == moves.SHIP and after.aboard[moves.shipped_good(code)] == move.size:
        gains.append(_("fills the ship"))
    if verb in (moves.SELL, moves.POST) and not change.doubloons:
        gains.append(_("for nothing"))
    if verb == moves.TAKE_NOBLE:
        gains.append(_("a colonist that also scores"))
    return ", ".join(gains)


def effect_with_circles(state: State, move: Move) -> str:
    """Return the effect of `move`, with the circles of the place that it adds to or takes from.

    This is for readers who cannot see the board, as a page's reader can.
    """
    code, effect = CODES[move], effect_of(state, move)
    verb, target = moves.verb_of(code), moves.target_of(code)
    if verb in (moves.GUEST, moves.GUEST_NOBLE):
        return f"{circles(state.player, target):5}  {effect}".rstrip()
    is_taking = verb in (moves.DISCARD, moves.PAY_COLONIST, moves.PAY_NOBLE)
    if is_taking and (marks := circles(state.player, target)):
        return "; ".join(filter(None, [effect, f"{place_name(target)} {marks}"]))
    return effect

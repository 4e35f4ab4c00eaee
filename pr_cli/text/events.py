"""Events in words, as plain text."""

from collections.abc import Callable

from pr_cli.api.notation import SWITCHES
from pr_cli.api.position.writer import listed
from pr_cli.core import (
    builder,
    captain,
    craftsman,
    mayor,
    prospector,
    settler,
    storage,
    tiles,
    trader,
)
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.table.events import Action, Change, Span
from pr_cli.text.phrases import colonist_ship, counted, earnings, endings, or_else, ships, workers
from pr_cli.util.text import listing

_MOVES = {
    "role": "chose the {}",
    "draft": "drafted {}",
    "plant": "took {}",
    "forest": "took {} as a forest",
    "discard": "discarded {}",
    "take": "took a {}",
    "place": "placed a {worker} on {}",
    "guest": "moved a {worker} from the guesthouse to {}",
    "build": "built {}",
    "extra": "took an extra {}",
    "sell": "sold {}",
    "post": "sold {} at the trading-post",
    "supply": "supplied {} to the crown",
    "small-wharf": "put {} on the small-wharf",
    "store": "stored all {}",
    "save": "saved 1 {}",
    "off": "switched {} off",
    "on": "switched {} on",
}
_NO_CHOICE = {
    settler.SETTLE: "had no tile to take",
    builder.BUY: "could not build",
    trader.TRADE: "could not sell",
}


def phrase(action: Action) -> str:
    """What the action's seat did, such as "sold coffee"; "" if it is not worth saying."""
    move, change = action.move, action.change(action.seat)
    if move is None:
        return _step_phrase(action, change)
    barrels = listing(counted(change.goods))
    if move.verb == "pass":
        return _NO_CHOICE.get(action.before.step, "") if action.forced else "passed"
    if move.verb == "reveal":
        return f"turned up {move.tile}" if action.before.step is tiles.DRAW_TILE else ""
    if move.verb == "draw" and action.after.step.is_chance:
        return "drew a tile"
    if move.verb in SWITCHES and not move.building:
        return f"switched the mayor's colonist {move.verb}"
    if move.verb == "draw":
        return f"drew {listing(change.tiles) or PLACE_NAMES[action.after.drawn]}"
    if move.verb == "ship":
        return f"loaded {barrels} on the {move.size}-ship"
    if move.verb == "wharf":
        return f"shipped {barrels} by wharf"
    target = move.rpartition(" ")[2]
    worker = "noble" if move.noble else "colonist"
    if move.verb == "pay":
        return f"gave up {barrels or ('1 VP' if change.chips else f'a {worker} from {target}')}"
    said = _MOVES[move.verb].format(target, worker=worker)
    return f"{said} with a colonist" if change.colonists > 0 and move.verb != "take" else said


def _step_phrase(action: Action, change: Change) -> str:
    step = action.before.step
    if step is craftsman.PRODUCE:
        return f"made {or_else(counted(change.goods), 'nothing')}"
    if step is storage.KEEP and change.goods:
        return f"lost {', '.join(counted(change.goods))}"
    if step is prospector.PROSPECT:
        return "prospected"
    if step is builder.PAY and change.colonists:
        return "got a colonist from the university"
    if step is captain.LOAD_SMALL_WHARF:
        return "sent off the small-wharf"
    if step is mayor.LIFT and change.workers_on:
        return "lifted all workers" if action.before.player.nobles else "lifted all colonists"
    if not earnings(change):
        return ""
    return "used the hunting-lodge" if step is settler.HUNT else "earned a bonus"


def _arrivals(action: Action, label: Callable[[int], str]) -> str:
    changes = {seat: action.change(seat) for seat in range(action.before.ruleset.players)}
    got = {seat: workers(change.colonists, change.nobles) for seat, change in changes.items()}
    return ", ".join([f"{label(seat)} got {sorts}" for seat, sorts in got.items() if sorts])


def table_news(action: Action) -> str:
    """What a step did to the things that no one owns; "" for nothing."""
    before, after = action.before, action.after
    if before.step in (settler.RENEW_ROW, tiles.FILL_ROW) and not after.step.is_chance:
        return f"Face up now: {or_else(listed(after.face_up), 'nothing')}"
    if before.step is mayor.REFILL:
        return f"Colonist ship now: {colonist_ship(after)}; {after.colonists} left in the supply"
    if before.step is trader.CLEAR_HOUSE:
        held = listed(after.trading_house)
        was_full = held != listed(before.trading_house)
        return f"Trading house now: {'full, so emptied' if was_full else or_else(held, 'empty')}"
    if before.step is storage.SAIL:
        return f"Ships now: {ships(after)}"
    return f"Round {after.round} begins" if after.round != before.round else ""


def ending_news(span: Span) -> str:
    reasons = endings(span.endings)
    return f"This is the last round: {reasons}." if reasons else ""


def sentence(action: Action, label: Callable[[int], str]) -> str:
    """All that a action did, such as "P2 sold coffee (+4 doubloons)."; "" if nothing."""
    if action.move is None and action.before.step in (mayor.OPEN, mayor.ARRIVE):
        said = _arrivals(action, label)
    elif said := phrase(action):
        gains = ", ".join(earnings(action.change(action.seat)))
        said = f"{label(action.seat)} {said}" + (f" ({gains})" if gains else "")
    elif action.move and action.before.step is action.after.step is tiles.FILL_ROW:
        said = f"Turned up for the row: {action.move.tile}"
    else:
        said = table_news(action)
    return " ".join(filter(None, [said and f"{said}.", ending_news(action)]))

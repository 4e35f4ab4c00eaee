"""Actions in words, as plain text."""

from collections.abc import Callable, Iterable, Mapping

from pr_cli.api.notation import SWITCHES
from pr_cli.api.position.writer import listed
from pr_cli.api.rules import Rules, format_of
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
from pr_cli.core.buildings import PLACE_NAMES, SAN_JUAN
from pr_cli.core.components import LAST_ROUND, NONE
from pr_cli.core.formats import NEWEST_FORMAT
from pr_cli.core.player import Player
from pr_cli.core.state import State
from pr_cli.table.events import Action, Change, Span
from pr_cli.util.text import listing, plural

ENDINGS = {
    "colonists": "the colonists ran out",
    "vp": "the VP chips ran out",
    "city": "a city was full",
    "round-limit": f"round {LAST_ROUND} was played",
}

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


def counted(counts: Mapping[str, int]) -> list[str]:
    """For example ["2 corn", "1 sugar"]."""
    return [f"{abs(count)} {name}" for name, count in counts.items() if count]


def times(counts: Mapping[str, int]) -> list[str]:
    """For example ["corn x2", "harbor"]."""
    return [name if count == 1 else f"{name} x{count}" for name, count in counts.items()]


def workers(colonists: int, nobles: int) -> str:
    """For example "2 colonists and 1 noble"; "" for none."""
    sorts = ((colonists, "colonist"), (nobles, "noble"))
    return listing(plural(count, sort) for count, sort in sorts if count)


def waiting(player: Player) -> str:
    """The workers in San Juan."""
    return workers(player.colonists_on(SAN_JUAN), player.nobles_on(SAN_JUAN))


def earnings(change: Change) -> list[str]:
    """For example ["+2 doubloons", "-1 VP"]."""
    coins = "doubloon" if abs(change.doubloons) == 1 else "doubloons"
    amounts = ((change.doubloons, coins), (change.chips, "VP"))
    return [f"{amount:+} {unit}" for amount, unit in amounts if amount]


def or_else(items: Iterable[str], nothing: str) -> str:
    return ", ".join(items) or nothing


def ships(state: State) -> str:
    """For example "corn 2/4, empty 0/5"."""
    return ", ".join(
        f"empty 0/{size}" if good == NONE else f"{PLACE_NAMES[good]} {state.aboard[good]}/{size}"
        for good, size in zip(state.ship_good, state.ruleset.setup.ships, strict=False)
    )


def colonist_ship(state: State) -> str:
    return workers(state.colonist_ship, state.noble_ship) or "empty"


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
    reasons = listing(ENDINGS[ending] for ending in span.endings)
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


def settings(house: Mapping[str, float]) -> list[str]:
    """For example ["cost.harbor=9"], as `--set` takes them."""
    return [f"{key}={figure}" for key, figure in house.items()]


def rule_words(rules: Rules) -> list[str]:
    """The rules as a few short labels."""
    named = {"base": "base buildings", "draft": "drafted buildings", "random": "random buildings"}
    chosen = rules.buildings
    flags = {"nobles": rules.nobles, "balanced": rules.balanced, "open scores": rules.open_scores}
    has_expansions = rules.nobles or chosen != "base"  # the base game's rulings have not changed
    is_old = format_of(rules) < NEWEST_FORMAT
    flags[f"the rulings of format {format_of(rules)}"] = has_expansions and is_old
    buildings = named[chosen] if isinstance(chosen, str) else "chosen buildings"
    return [buildings, *[flag for flag, is_on in flags.items() if is_on], *settings(rules.house)]

"""Events in words, as plain text: what was done, and what came of it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby

from pr_cli.api.names import name_of
from pr_cli.api.notation import SWITCHES, Move
from pr_cli.api.position.writer import listed
from pr_cli.core import (
    builder,
    captain,
    craftsman,
    guests,
    mayor,
    prospector,
    settler,
    storage,
    tiles,
    trader,
)
from pr_cli.core.buildings import PLACE_NAMES, VILLA
from pr_cli.table.events import Action, Change, Span
from pr_cli.table.gains import Gain, gains, summed
from pr_cli.text import phrases
from pr_cli.text.players import Names
from pr_cli.util.language import N_, _, all_of, ngettext
from pr_cli.util.text import NAME_WIDTH, clipped

Label = Callable[[int], str]  # what a seat is called

_MOVES = {
    "role": N_("chose the {thing}"),
    "draft": N_("drafted {thing}"),
    "plant": N_("took {thing}"),
    "forest": N_("took {thing} as a forest"),
    "take": N_("took a {thing}"),
    "place": N_("placed a {worker} on {thing}"),
    "guest": N_("moved a {worker} from the guesthouse to {thing}"),
    "build": N_("built {thing}"),
    "draw": N_("drew {thing}"),
    "extra": N_("took an extra {thing}"),
    "sell": N_("sold {thing}"),
    "post": N_("sold {thing} at the trading-post"),
    "supply": N_("supplied {thing} to the crown"),
    "ship": N_("loaded {barrels} on the {size}-ship"),
    "wharf": N_("shipped {barrels} by wharf"),
    "small-wharf": N_("put {thing} on the small-wharf"),
    "store": N_("stored all {thing}"),
    "save": N_("saved 1 {thing}"),
    "off": N_("switched {thing} off"),
    "on": N_("switched {thing} on"),
}
# The verbs whose meaning depends on the step.
_AT_STEP = {
    (settler.SETTLE, "pass"): N_("took no tile"),
    (settler.SECOND_TILE, "pass"): N_("took no second tile"),
    (settler.SECOND_TILE, "plant"): N_("took {thing} as a second tile"),
    (tiles.LAY_DRAWN_TILE, "plant"): N_("laid it as {thing}"),
    (tiles.LAY_DRAWN_TILE, "forest"): N_("laid it as a forest"),
    (tiles.DRAW_TILE, "reveal"): N_("turned up {thing}"),
    (tiles.FILL_ROW, "reveal"): "",
    (settler.HUNT, "discard"): N_("cleared {thing} with the hunting-lodge"),
    (settler.HUNT, "pass"): N_("cleared no tile with the hunting-lodge"),
    (guests.MOVE_GUESTS, "pass"): N_("left the guests where they were"),
    (builder.BUY, "pass"): N_("did not build"),
    (craftsman.FIRST_EXTRA, "pass"): N_("declined the extra barrel"),
    (craftsman.SECOND_EXTRA, "pass"): N_("declined the second extra barrel"),
    (trader.TRADE, "pass"): N_("did not sell"),
    (trader.DEAL_IN_LAND, "draw"): N_("bought {thing} through the land-office"),
    (trader.DEAL_IN_LAND, "discard"): N_("sold {thing} through the land-office"),
    (trader.DEAL_IN_LAND, "pass"): N_("did not use the land-office"),
    (captain.SUPPLY_THE_CROWN, "pass"): N_("kept the remaining barrels from the crown"),
    (captain.LOAD, "pass"): N_("loaded nothing this turn"),
}
_NO_CHOICE = {
    settler.SETTLE: N_("had no tile to take"),
    builder.BUY: N_("could not build"),
    trader.TRADE: N_("could not sell"),
}
_STEPS = {
    prospector.PROSPECT: N_("prospected"),
    captain.LOAD_SMALL_WHARF: N_("sent off the small-wharf"),
}
# These are worth a word only if they change a player's doubloons or score.
_STEPS_WITH_GAINS = {
    mayor.STAFF: N_("finished placing"),
    captain.FIRST_TURN: N_("got ready to load"),
    settler.HUNT: N_("had the emptiest island"),
}


def called(names: Names, seat: int, width: int = NAME_WIDTH) -> str:
    """A player's name, with the seat where the name alone would not tell."""
    shown = [clipped(name, width) for name in names]
    if shown[seat].strip() and shown.count(shown[seat]) == 1:
        return shown[seat]
    return f"P{seat + 1} {shown[seat]}".rstrip()


def phrase(action: Action) -> str:
    """What the action's seat did, such as "sold coffee"; "" if it is not worth saying."""
    move, step, change = action.move, action.before.step, action.change(action.seat)
    if move is None or (move == "pass" and step is captain.LOAD_SMALL_WHARF):
        said = _step_phrase(action, change)
    elif move == "pass" and action.forced:
        said = _(_NO_CHOICE[step]) if step in _NO_CHOICE else ""
    else:
        said = _move_phrase(action, move, change)
    has_brought_one = change.colonists > 0 and step not in (mayor.OPEN, mayor.ARRIVE)
    return _("{deed} with a colonist", deed=said) if said and has_brought_one else said


def _move_phrase(action: Action, move: Move, change: Change) -> str:
    after, thing = action.after, name_of(move.rpartition(" ")[2])
    barrels = all_of(phrases.counted(change.goods))
    worker = name_of("noble" if move.noble else "colonist")
    if move.verb in SWITCHES and not move.building:
        is_off = move.verb == "off"
        return (
            _("switched the mayor's colonist off")
            if is_off
            else _("switched the mayor's colonist on")
        )
    if move.verb == "build" and after.step is builder.PAY:
        short = phrases.doubloons(after.owed)
        return _(
            "ordered {thing} on the black-market, {doubloons} short", thing=thing, doubloons=short
        )
    if move.verb == "pay" and (barrels or change.chips):
        return _("gave up {payment}", payment=barrels or phrases.points(1))
    if move.verb == "pay":
        return _("gave up a {worker} from {thing}", worker=worker, thing=thing)
    if move.verb == "draw" and after.step.is_chance:
        return _("drew a tile")
    if move.verb == "draw":
        thing = name_of(next(iter(change.tiles), None) or PLACE_NAMES[after.drawn])
    words = _AT_STEP.get((action.before.step, move.verb), _MOVES.get(move.verb))
    return _(words, thing=thing, worker=worker, barrels=barrels, size=move.size) if words else ""


def _step_phrase(action: Action, change: Change) -> str:
    step, barrels = action.before.step, ", ".join(phrases.counted(change.goods))
    if step is craftsman.PRODUCE:
        return _("made {barrels}", barrels=barrels) if barrels else _("made nothing")
    if step is storage.KEEP and barrels:
        return _("lost {barrels}", barrels=barrels)
    if step is builder.PAY:
        return _(_MOVES["build"], thing=name_of(change.built[0]))
    if step is mayor.LIFT and change.workers_on:
        has_nobles = action.before.player.nobles > 0
        return _("lifted all workers") if has_nobles else _("lifted all colonists")
    if step in _STEPS_WITH_GAINS and gains(action, action.seat):
        return _(_STEPS_WITH_GAINS[step])
    return _(_STEPS[step]) if step in _STEPS else ""


def signed(doubloons: int, points: float) -> str:
    """For example "-8 doubloons, +3 VP"."""
    amounts = ((doubloons, phrases.doubloons(doubloons)), (points, phrases.points(f"{points:g}")))
    return ", ".join([("+" if amount > 0 else "") + words for amount, words in amounts if amount])


def gain_words(gain: Gain) -> str:
    """For example "chapel: +1 doubloon"."""
    amounts = signed(gain.doubloons, gain.points)
    return f"{name_of(gain.building)}: {amounts}" if gain.building else amounts


def _told(player: str, deed: str, gained: Iterable[Gain]) -> str:
    said = _("{player} {deed}", player=player, deed=deed)
    amounts = "; ".join(map(gain_words, gained))
    return f"{said} ({amounts})" if amounts else said


def _arrivals(action: Action, label: Label) -> Iterator[str]:
    for seat in range(action.before.ruleset.players):
        change = action.change(seat)
        if arrived := phrases.workers(change.colonists, change.nobles):
            if action.before.step is mayor.ARRIVE:
                deed = _("got {workers} from the ship", workers=arrived)
            elif action.before.players[seat].has(VILLA):
                deed = _("got {workers} from the supply, with the villa", workers=arrived)
            else:
                deed = _("got {workers} from the supply", workers=arrived)
            yield _told(label(seat), deed, gains(action, seat))


def table_news(action: Action) -> str:
    """What a step did to the things that no one owns; "" for nothing."""
    before, after = action.before, action.after
    if before.step in (settler.RENEW_ROW, tiles.FILL_ROW) and not after.step.is_chance:
        row = ", ".join(map(name_of, listed(after.face_up)))
        return _("Face up now: {tiles}", tiles=row) if row else _("No tile is left to turn up")
    if before.step is mayor.REFILL:
        return ngettext(
            "Colonist ship now: {workers}; {count} left in the supply",
            "Colonist ship now: {workers}; {count} left in the supply",
            after.colonists,
            workers=phrases.colonist_ship(after),
        )
    if before.step is trader.CLEAR_HOUSE:
        if held := ", ".join(map(name_of, listed(after.trading_house))):
            return _("Trading house now: {barrels}", barrels=held)
        was_full = bool(listed(before.trading_house))
        return (
            _("Trading house now: full, so emptied") if was_full else _("Trading house now: empty")
        )
    if before.step is storage.SAIL:
        return _("Ships now: {ships}", ships=phrases.ships(after))
    return _("Round {round} begins", round=after.round) if after.round != before.round else ""


def ending_news(span: Span) -> str:
    reasons = phrases.endings(span.endings)
    return _("This is the last round: {reasons}.", reasons=reasons) if reasons else ""


def sentence(action: Action, label: Label) -> str:
    """All that an action did, such as "Ann sold coffee (+4 doubloons)."; "" if nothing."""
    if action.move is None and action.before.step in (mayor.OPEN, mayor.ARRIVE):
        said = ". ".join(_arrivals(action, label))
    elif deed := phrase(action):
        said = _told(label(action.seat), deed, gains(action, action.seat))
    elif action.move and action.before.step is action.after.step is tiles.FILL_ROW:
        said = _("Turned up for the row: {tile}", tile=name_of(str(action.move.tile)))
    else:
        said = table_news(action)
    return " ".join(filter(None, [said and f"{said}.", ending_news(action)]))


def _filling_seat(action: Action) -> int | None:
    return action.seat if action.before.step is mayor.FILL and action.move else None


def sentences(actions: Sequence[Action], label: Label) -> Iterator[str]:
    """A player with a worker for every circle has no choice, and gets one sentence for them all."""
    for seat, run in groupby(actions, _filling_seat):
        if seat is None:
            yield from filter(None, (sentence(action, label) for action in run))
        else:
            gained = summed(gain for action in run for gain in gains(action, seat))
            yield _told(label(seat), _("filled every circle"), gained) + "."

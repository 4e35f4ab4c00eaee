"""Single actions in words: what a player did, and what came of it."""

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
from pr_cli.text.players import Names, shown_name
from pr_cli.text.verbs import VERBS, role_words
from pr_cli.util.language import N_, _, all_of, ngettext
from pr_cli.util.text import NAME_WIDTH, clipped

Label = Callable[[int], str]  # returns what a seat is called

# The moves whose wording depends on the step, by step and verb. Others are worded in `verbs.py`.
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
# What a forced `pass` means.
_NO_CHOICE = {
    settler.SETTLE: N_("had no tile to take"),
    builder.BUY: N_("could not build"),
    trader.TRADE: N_("could not sell"),
}
# The steps that take no move.
_STEPS = {
    prospector.PROSPECT: N_("prospected"),
    captain.LOAD_SMALL_WHARF: N_("sent off the small-wharf"),
}
# These steps are mentioned only if they change a player's doubloons or score.
_STEPS_WITH_GAINS = {
    mayor.STAFF: N_("finished placing"),
    captain.FIRST_TURN: N_("got ready to load"),
    settler.HUNT: N_("had the emptiest island"),
}


def called(names: Names, seat: int, width: int = NAME_WIDTH) -> str:
    """Return the name of `seat` in `names`, cut to `width` columns.

    If that name is blank, or another seat has it too, the seat's number comes first: "P2 greedy".
    """
    shown = [clipped(shown_name(name), width) for name in names]
    if shown[seat].strip() and shown.count(shown[seat]) == 1:
        return shown[seat]
    return f"P{seat + 1} {shown[seat]}".rstrip()


def phrase(action: Action) -> str:
    """Return what the acting seat did in `action`, such as "sold coffee".

    Return "" if the action is not worth telling, or was no player's doing.
    """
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
    """Return the phrase for `action`, in which the seat made `move` and gained `change`."""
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
    words = _AT_STEP.get((action.before.step, move.verb), VERBS[move.verb].report)
    role = role_words(move)
    return words and _(
        words, thing=thing, role=role, worker=worker, barrels=barrels, size=move.size
    )


def _step_phrase(action: Action, change: Change) -> str:
    """Return the phrase for an `action` that needed no move, in which the seat gained `change`."""
    step, barrels = action.before.step, ", ".join(phrases.counted(change.goods))
    if step is craftsman.PRODUCE:
        return _("made {barrels}", barrels=barrels) if barrels else _("made nothing")
    if step is storage.KEEP and barrels:
        return _("lost {barrels}", barrels=barrels)
    if step is builder.PAY:
        return _(VERBS["build"].report, thing=name_of(change.built[0]))
    if step is mayor.LIFT and change.workers_on:
        has_nobles = action.before.player.nobles > 0
        return _("lifted all workers") if has_nobles else _("lifted all colonists")
    if step in _STEPS_WITH_GAINS and gains(action, action.seat):
        return _(_STEPS_WITH_GAINS[step])
    return _(_STEPS[step]) if step in _STEPS else ""


def signed(doubloons: int, points: float) -> str:
    """Return `doubloons` and `points` with signs, as in "-8 doubloons, +3 VP", leaving out a 0."""
    amounts = ((doubloons, phrases.doubloons(doubloons)), (points, phrases.points(f"{points:g}")))
    return ", ".join([("+" if amount > 0 else "") + words for amount, words in amounts if amount])


def gain_words(gain: Gain) -> str:
    """Return `gain` with the building that earned it, if any, such as "chapel: +1 doubloon"."""
    amounts = signed(gain.doubloons, gain.points)
    return f"{name_of(gain.building)}: {amounts}" if gain.building else amounts


def _told(player: str, did: str, gained: Iterable[Gain]) -> str:
    """Return a clause such as "Ann sold coffee (+4 doubloons)".

    `player` is the name, `did` is the phrase for the deed, and `gained` goes in the brackets.
    """
    said = _("{player} {deed}", player=player, deed=did)
    amounts = "; ".join(map(gain_words, gained))
    return f"{said} ({amounts})" if amounts else said


def _arrivals(action: Action, label: Label) -> Iterator[str]:
    """Yield a sentence for each player who gets workers in `action`, a step of the mayor phase."""
    for seat in range(action.before.ruleset.players):
        change = action.change(seat)
        if arrived := phrases.workers(change.colonists, change.nobles):
            if action.before.step is mayor.ARRIVE:
                did = _("got {workers} from the ship", workers=arrived)
            elif action.before.players[seat].has(VILLA):
                did = _("got {workers} from the supply, with the villa", workers=arrived)
            else:
                did = _("got {workers} from the supply", workers=arrived)
            yield _told(label(seat), did, gains(action, seat))


def table_news(action: Action) -> str:
    """Return how `action` changed what all players share, such as the ships or the face-up tiles.

    Return "" if there is no such news. The start of a new round counts as news too.
    """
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
    """Return the news that this is the last round, if `span` triggered an ending, or else ""."""
    reasons = phrases.endings(span.endings)
    return _("This is the last round: {reasons}.", reasons=reasons) if reasons else ""


def sentence(action: Action, label: Label) -> str:
    """Return `action` as a sentence, such as "Ann sold coffee (+4 doubloons)."

    `label` names the seats. A second sentence follows if the action makes this the last round.
    Return "" if there is nothing to tell.
    """
    if action.move is None and action.before.step in (mayor.OPEN, mayor.ARRIVE):
        said = ". ".join(_arrivals(action, label))
    elif did := phrase(action):
        said = _told(label(action.seat), did, gains(action, action.seat))
    elif action.move and action.before.step is action.after.step is tiles.FILL_ROW:
        said = _("Turned up for the row: {tile}", tile=name_of(str(action.move.tile)))
    else:
        said = table_news(action)
    return " ".join(filter(None, [said and f"{said}.", ending_news(action)]))


def _filling_seat(action: Action) -> int | None:
    """Return the seat of `action` if it is a forced placement, or else None.

    Only the placements of a player who has a worker for every circle count.
    """
    return action.seat if action.before.step is mayor.FILL and action.move else None


def sentences(actions: Sequence[Action], label: Label) -> Iterator[str]:
    """Yield a sentence for each of `actions` that is worth one.

    `label` names the seats. A player with a worker for every circle has no choice in placing them,
    so all those placements get one sentence.
    """
    for seat, run in groupby(actions, _filling_seat):
        if seat is None:
            yield from filter(None, (sentence(action, label) for action in run))
        else:
            gained = summed(gain for action in run for gain in gains(action, seat))
            yield _told(label(seat), _("filled every circle"), gained) + "."

"""The summary of a phase: what each player did, gained and holds, as a table or as JSON data."""

from collections import Counter
from typing import Any

from pr_cli.api.names import name_of
from pr_cli.api.position.writer import by_good
from pr_cli.core import builder, captain, craftsman, draft, mayor, settler, trader
from pr_cli.core.components import CAPTAIN, MAYOR, SETTLER
from pr_cli.core.player import Player
from pr_cli.table.events import Action
from pr_cli.table.gains import paid_by_buildings, summed
from pr_cli.table.phases import PlayedPhase
from pr_cli.text import phrases
from pr_cli.text.players import Names, player_label
from pr_cli.text.story import events
from pr_cli.util.language import N_, _, ngettext, pgettext
from pr_cli.util.styles import PLAIN, Style
from pr_cli.util.tables import room_for
from pr_cli.util.text import folded, safe, wrapped

_NAME_WIDTH = 10
_STEPS_WHOSE_PASS_IS_TOLD = (
    *(settler.SETTLE, settler.SECOND_TILE, builder.BUY, trader.TRADE),
    *(craftsman.FIRST_EXTRA, craftsman.SECOND_EXTRA),
)
_SILENT_STEPS = (mayor.LIFT, mayor.STAFF, captain.FIRST_TURN, captain.LOAD_SMALL_WHARF)
_VERBS_NOT_TOLD_SINGLY = ("role", "take", "place", "store", "save", "draft", "ship", "small-wharf")


def _clause(message: str, items: list[str]) -> list[str]:
    """Return a list of one clause: `message` with `items` as its `{things}`.

    The list is empty if there are no items.
    """
    return [_(message, things=", ".join(items))] if items else []


def _staffing(phase: PlayedPhase, seat: int) -> list[str]:
    """Return clauses on the workers that `seat` got in the mayor `phase`, and where they went.

    Only the net changes are told, since most colonists go back where they stood. While the seat is
    still placing, only the arrivals are told.
    """
    change = phase.change(seat)
    arrived = phrases.workers(change.colonists, change.nobles)
    items = [_("got {workers}", workers=arrived)] if arrived else []
    if phase.after.seat == seat and phase.after.step is mayor.STAFF:
        return items
    moved, ennobled = Counter(change.workers_on), Counter(change.nobles_on)
    del moved["san-juan"], ennobled["san-juan"]
    return [
        *items,
        *_clause(N_("staffed {things}"), phrases.times(+moved)),
        *_clause(N_("left {things}"), phrases.times(-moved)),
        *_clause(N_("noble on {things}"), phrases.times(+ennobled)),
    ]


def _loads(actions: list[Action], verb: str) -> list[str]:
    """Return phrases such as "3 corn" for the total that the `actions` with `verb` loaded."""
    barrels: Counter[str] = Counter()
    for action in actions:
        if action.move and action.move.verb == verb:
            barrels.update(action.change(action.seat).goods)
    return phrases.counted(barrels)


def _is_told_singly(action: Action) -> bool:
    """Return whether `action` gets a clause of its own, and is neither summed up nor left out."""
    if action.move is None:
        return action.before.step not in _SILENT_STEPS
    if action.move.verb == "pass":
        return action.before.step in _STEPS_WHOSE_PASS_IS_TOLD
    return action.move.verb not in _VERBS_NOT_TOLD_SINGLY


def doings(phase: PlayedPhase, seat: int) -> list[str]:
    """Return what `seat` has done in `phase`, as a list of clauses. The phase may be unfinished."""
    own = [action for action in phase.actions if action.seat == seat]
    picks = [a.move.building for a in own if a.move and a.move.verb == "draft"]
    clauses = [
        *_clause(N_("drafted {things}"), [name_of(str(pick)) for pick in picks]),
        *_clause(N_("shipped {things}"), _loads(own, "ship")),
        *_clause(N_("small-wharf: {things}"), _loads(own, "small-wharf")),
        *[events.phrase(action) for action in own if _is_told_singly(action)],
        *(_staffing(phase, seat) if phase.after.role == MAYOR else []),
    ]
    return list(filter(None, clauses))


def _with_causes(phase: PlayedPhase, seat: int) -> list[str]:
    """Return what `seat` did in `phase`, followed by what each of its buildings paid."""
    own = [action for action in phase.actions if action.seat == seat]
    paid = summed(gain for action in own for gain in paid_by_buildings(action))
    return [*doings(phase, seat), *map(events.gain_words, paid)]


def _idleness(phase: PlayedPhase) -> str:
    """Return the clause for a seat that did nothing in `phase`, or "" if that needs no telling."""
    idle = {CAPTAIN: _("shipped nothing"), SETTLER: _("had a full island")}
    was_seen_whole = phase.before.role != phase.after.role  # a position may begin within a phase
    return idle.get(phase.after.role, "") if was_seen_whole else ""


def own_result(phase: PlayedPhase, seat: int) -> str:
    """Return what `seat` did and gained in `phase`, such as "shipped 3 corn; lost 1 sugar (+4 VP)".

    Return "" if the phase did not concern that seat.
    """
    change, did = phase.change(seat), "; ".join(doings(phase, seat)) or _idleness(phase)
    gained = events.signed(change.doubloons, change.chips)
    return f"{did} ({gained})" if did and gained else did


def _title(phase: PlayedPhase, names: Names, style: Style) -> str:
    """Return the heading for `phase`: its round, role and chooser, or a name if it has no role."""
    state = phase.after
    if phase.role is None:
        is_draft = phase.before.step is draft.PICK
        return style.paint(_("The draft") if is_draft else _("The guests' last move"), bold=True)
    title = style.paint(
        _("Round {round}: {role}", round=state.round, role=name_of(phase.role)), bold=True
    )
    player = player_label(names, state.chooser, style)
    if coins := phase.before.role_doubloons[state.role]:
        return ngettext(
            "{phase}, chosen by {player} with {count} doubloon on it",
            "{phase}, chosen by {player} with {count} doubloons on it",
            coins,
            phase=title,
            player=player,
        )
    return _("{phase}, chosen by {player}", phase=title, player=player)


def _amount(held: int | None, gained: int, style: Style) -> str:
    """Return the amount `held`, with the change `gained` in front, such as "(+2) 5".

    `held` is None for a secret amount, which is shown as "?".
    """
    gain = style.paint(f"({gained:+})", fg="green" if gained > 0 else "red") + " " if gained else ""
    return f"{gain}{'?' if held is None else held}"


def _chips(player: Player) -> int | None:
    """Return the VP chips of `player`, or None if they are secret."""
    return None if player.chips_are_secret else player.chips


def _holdings(phase: PlayedPhase, seat: int, style: Style) -> list[str]:
    """Return the table's cells for the doubloons, VP chips and barrels of `seat` after `phase`."""
    player, change = phase.after.players[seat], phase.change(seat)
    return [
        _amount(player.doubloons, change.doubloons, style),
        _amount(_chips(player), change.chips, style),
        " ".join([f"{barrels or '.':>3}" for barrels in player.goods]),
    ]


def _goods_header() -> str:
    return pgettext("three letters for each good", "cor ind sug tob cof")


def _table(phase: PlayedPhase, names: Names, style: Style) -> str:
    """Return the table for `phase`, with a row on what each player did and now holds."""
    headers = [_("player"), _("did")]
    rows = [[player_label(names, seat, style, _NAME_WIDTH), ""] for seat in phase.seats]
    if phase.role:
        headers += [_("doubloons"), _("VP"), _goods_header()]
        for row, seat in zip(rows, phase.seats, strict=True):
            row.extend(_holdings(phase, seat, style))
    room = room_for(1, [headers, *rows])
    for row, seat in zip(rows, phase.seats, strict=True):
        row[1] = folded(_with_causes(phase, seat) or [_idleness(phase) or "-"], room, ";")
    headers[1] = headers[1].ljust(room)  # so that the columns stand still from table to table
    return style.table(rows, headers, "ll")


def phase_table(phase: PlayedPhase, names: Names, style: Style = PLAIN) -> str:
    """Return the table that is printed after `phase`, with bots' notes and other news below it."""
    remarks = [
        _(
            "{player} {deed}, and noted: {note}",
            player=events.called(names, action.seat),
            deed=events.phrase(action),
            note=safe(action.note),
        )
        for action in phase.actions
        if action.note
    ]
    remarks += [f"{news}." for news in map(events.table_news, phase.actions) if news]
    ending = style.paint(wrapped(events.ending_news(phase)), bold=True)
    below = [wrapped(remark, indent="  ") for remark in remarks]
    parts = [_title(phase, names, style), _table(phase, names, style), *below, ending]
    return "\n".join(filter(None, parts))


def _player_data(phase: PlayedPhase, seat: int) -> dict[str, Any]:
    """Return what `seat` did and gained in `phase`, and holds after it, as JSON data."""
    player, change = phase.after.players[seat], phase.change(seat)
    return {
        "did": "; ".join(_with_causes(phase, seat)),
        "gained": {
            "doubloons": change.doubloons,
            "vp": change.chips,
            "goods": change.goods,
            "island": change.tiles,
            "city": list(change.built),
            "colonists": change.colonists,
            "nobles": change.nobles,
        },
        "doubloons": player.doubloons,
        "vp": _chips(player),
        "goods": by_good(player.goods),
    }


def phase_data(phase: PlayedPhase) -> dict[str, Any]:
    """Return `phase` as the data of a JSON line of type `phase`, with `players` in seat order."""
    return {
        "type": "phase",
        "round": phase.after.round,
        "role": phase.role,
        "chooser": phase.after.chooser if phase.role else None,
        "moves": [
            {"seat": action.seat, "move": action.move, "forced": action.forced}
            | ({"note": action.note} if action.note else {})
            for action in phase.actions
            if action.move
        ],
        "players": [_player_data(phase, seat) for seat in sorted(phase.seats)],
    }

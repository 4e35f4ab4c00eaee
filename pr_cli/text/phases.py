"""A phase summed up: what each player did, gained and holds, as a table or as JSON data."""

from collections import Counter
from typing import Any

from pr_cli.api.position.writer import by_good
from pr_cli.core import builder, captain, draft, mayor, settler, trader
from pr_cli.core.components import CAPTAIN, GOOD_NAMES, MAYOR, SETTLER
from pr_cli.core.player import Player
from pr_cli.table.events import Action
from pr_cli.table.phases import PlayedPhase
from pr_cli.text import events, phrases
from pr_cli.text.players import Names, player_label
from pr_cli.util.output import paint
from pr_cli.util.tables import room_for, table
from pr_cli.util.text import folded, plural, safe, wrapped

_NAME_WIDTH = 10
_GOODS_HEADER = " ".join(name[:3] for name in GOOD_NAMES)
_WORTH_A_PASS = (settler.SETTLE, builder.BUY, trader.TRADE)
_SUMMED_UP = ("role", "take", "place", "store", "save", "draft", "ship", "small-wharf")


def _led_by(verb: str, items: list[str]) -> list[str]:
    return [f"{verb} {', '.join(items)}"] if items else []


def _staffing(phase: PlayedPhase, seat: int) -> list[str]:
    """Only the net result: most colonists go back where they stood."""
    change = phase.change(seat)
    arrived = phrases.workers(change.colonists, change.nobles)
    items = [f"got {arrived}"] if arrived else []
    if phase.after.seat == seat and phase.after.step is mayor.STAFF:
        return items
    moved, ennobled = Counter(change.workers_on), Counter(change.nobles_on)
    del moved["san-juan"], ennobled["san-juan"]
    items += _led_by("staffed", phrases.times(+moved)) + _led_by("left", phrases.times(-moved))
    return items + _led_by("noble on", phrases.times(+ennobled))


def _loads(actions: list[Action], verb: str) -> list[str]:
    barrels: Counter[str] = Counter()
    for action in actions:
        if action.move and action.move.verb == verb:
            barrels.update(action.change(action.seat).goods)
    return phrases.counted(barrels)


def _is_told_singly(action: Action) -> bool:
    if action.move is None:
        return action.before.step not in (mayor.LIFT, captain.FIRST_TURN, captain.LOAD_SMALL_WHARF)
    if action.move.verb == "pass":
        return action.before.step in _WORTH_A_PASS
    return action.move.verb not in _SUMMED_UP


def doings(phase: PlayedPhase, seat: int) -> list[str]:
    """What one seat did in a phase, or in its part so far, clause by clause."""
    own = [action for action in phase.actions if action.seat == seat]
    picks = [
        str(action.move.building) for action in own if action.move and action.move.verb == "draft"
    ]
    clauses = _led_by("drafted", picks) + _led_by("shipped", _loads(own, "ship"))
    clauses += _led_by("small-wharf:", _loads(own, "small-wharf"))
    clauses += [events.phrase(action) for action in own if _is_told_singly(action)]
    clauses += _staffing(phase, seat) if phase.after.role == MAYOR else []
    return list(filter(None, clauses))


def _did(phase: PlayedPhase, seat: int) -> list[str]:
    idle = {CAPTAIN: "shipped nothing", SETTLER: "had a full island"}.get(phase.after.role, "-")
    was_seen_whole = phase.before.role != phase.after.role  # a position may begin within a phase
    return doings(phase, seat) or [idle if was_seen_whole else "-"]


def _title(phase: PlayedPhase, names: Names) -> str:
    state = phase.after
    if phase.role is None:
        is_draft = phase.before.step is draft.PICK
        return paint("The draft" if is_draft else "The guests' last move", bold=True)
    coins = phase.before.role_doubloons[state.role]
    return (
        paint(f"Round {state.round}: {phase.role}", bold=True)
        + f", chosen by {player_label(names, state.chooser)}"
        + (f" with {plural(coins, 'doubloon')} on it" if coins else "")
    )


def _amount(held: int | None, gained: int) -> str:
    gain = paint(f"({gained:+})", fg="green" if gained > 0 else "red") + " " if gained else ""
    return f"{gain}{'?' if held is None else held}"


def _chips(player: Player) -> int | None:
    return None if player.chips_are_secret else player.chips


def _holdings(phase: PlayedPhase, seat: int) -> list[str]:
    player, change = phase.after.players[seat], phase.change(seat)
    return [
        _amount(player.doubloons, change.doubloons),
        _amount(_chips(player), change.chips),
        " ".join([f"{barrels or '.':>3}" for barrels in player.goods]),
    ]


def _table(phase: PlayedPhase, names: Names) -> str:
    headers = ["player", "did"]
    rows = [[player_label(names, seat, _NAME_WIDTH), ""] for seat in phase.seats]
    if phase.role:
        headers += ["doubloons", "VP", _GOODS_HEADER]
        for row, seat in zip(rows, phase.seats, strict=True):
            row.extend(_holdings(phase, seat))
    room = room_for(1, [headers, *rows])
    for row, seat in zip(rows, phase.seats, strict=True):
        row[1] = folded(_did(phase, seat), room, ";")
    headers[1] = headers[1].ljust(room)  # so that the columns stand still from table to table
    return table(rows, headers, "ll")


def phase_table(phase: PlayedPhase, names: Names) -> str:
    remarks = [
        f"P{action.seat + 1} on {action.move}: {safe(action.note)}"
        for action in phase.actions
        if action.note
    ]
    remarks += [f"{news}." for news in map(events.table_news, phase.actions) if news]
    ending = paint(wrapped(events.ending_news(phase)), bold=True)
    below = [wrapped(remark, indent="  ") for remark in remarks]
    return "\n".join(filter(None, [_title(phase, names), _table(phase, names), *below, ending]))


def _player_data(phase: PlayedPhase, seat: int) -> dict[str, Any]:
    player, change = phase.after.players[seat], phase.change(seat)
    return {
        "did": "; ".join(doings(phase, seat)),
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
    """A `phase` line. Its `players` go by seat."""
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

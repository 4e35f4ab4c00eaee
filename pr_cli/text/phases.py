"""A phase summed up: what each player did, gained and holds, as a table or as JSON data."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from pr_cli.api.position.writer import by_good
from pr_cli.core import builder, captain, draft, mayor, settler, trader
from pr_cli.core.components import CAPTAIN, GOOD_NAMES, MAYOR, SETTLER
from pr_cli.table.events import Deed, PhaseStory
from pr_cli.text import words
from pr_cli.text.audience import Audience
from pr_cli.util.output import paint
from pr_cli.util.tables import room_for, table
from pr_cli.util.text import folded, plural, safe, wrapped

_NAME_WIDTH = 10
_GOODS_HEADER = " ".join(name[:3] for name in GOOD_NAMES)
_WORTH_A_PASS = (settler.SETTLE, builder.BUY, trader.TRADE)
_SUMMED_UP = ("role", "take", "place", "store", "save", "draft", "ship", "small-wharf")


def _led_by(verb: str, items: list[str]) -> list[str]:
    return [f"{verb} {', '.join(items)}"] if items else []


def _staffing(story: PhaseStory, seat: int) -> list[str]:
    """Only the net result: most colonists go back where they stood."""
    change = story.change(seat)
    arrived = words.workers(change.colonists, change.nobles)
    items = [f"got {arrived}"] if arrived else []
    if story.after.seat == seat and story.after.step is mayor.STAFF:
        return items
    moved, ennobled = Counter(change.workers_on), Counter(change.nobles_on)
    del moved["san-juan"], ennobled["san-juan"]
    items += _led_by("staffed", words.times(+moved)) + _led_by("left", words.times(-moved))
    return items + _led_by("noble on", words.times(+ennobled))


def _loads(deeds: list[Deed], verb: str) -> list[str]:
    barrels: Counter[str] = Counter()
    for deed in deeds:
        if deed.move and deed.move.verb == verb:
            barrels.update(deed.change(deed.seat).goods)
    return words.counted(barrels)


def _is_told_singly(deed: Deed) -> bool:
    if deed.move is None:
        return deed.before.step not in (mayor.LIFT, captain.FIRST_TURN, captain.LOAD_SMALL_WHARF)
    if deed.move.verb == "pass":
        return deed.before.step in _WORTH_A_PASS
    return deed.move.verb not in _SUMMED_UP


def doings(story: PhaseStory, seat: int) -> str:
    """What one seat did in a phase, or in its part so far; "" for nothing."""
    own = [deed for deed in story.deeds if deed.seat == seat]
    picks = [str(deed.move.building) for deed in own if deed.move and deed.move.verb == "draft"]
    clauses = _led_by("drafted", picks) + _led_by("shipped", _loads(own, "ship"))
    clauses += _led_by("small-wharf:", _loads(own, "small-wharf"))
    clauses += [words.phrase(deed) for deed in own if _is_told_singly(deed)]
    clauses += _staffing(story, seat) if story.after.role == MAYOR else []
    return "; ".join(filter(None, clauses))


def _did(story: PhaseStory, seat: int) -> str:
    idle = {CAPTAIN: "shipped nothing", SETTLER: "had a full island"}.get(story.after.role, "-")
    was_seen_whole = story.before.role != story.after.role  # a position may begin within a phase
    return doings(story, seat) or (idle if was_seen_whole else "-")


def _title(story: PhaseStory, audience: Audience) -> str:
    state = story.after
    if story.role is None:
        is_draft = story.before.step is draft.PICK
        return paint("The draft" if is_draft else "The guests' last move", bold=True)
    coins = story.before.role_doubloons[state.role]
    return (
        paint(f"Round {state.round}: {story.role}", bold=True)
        + f", chosen by {audience.label(state.chooser)}"
        + (f" with {plural(coins, 'doubloon')} on it" if coins else "")
    )


def _amount(held: int | None, gained: int) -> str:
    gain = paint(f"({gained:+})", fg="green" if gained > 0 else "red") + " " if gained else ""
    return f"{gain}{'?' if held is None else held}"


def _holdings(story: PhaseStory, seat: int, audience: Audience) -> list[str]:
    player, change = story.after.players[seat], story.change(seat)
    return [
        _amount(player.doubloons, change.doubloons),
        _amount(audience.chips(story.after, seat), change.chips),
        " ".join([f"{barrels or '.':>3}" for barrels in player.goods]),
    ]


def _table(story: PhaseStory, audience: Audience) -> str:
    headers = ["player", "did"]
    rows = [[audience.label(seat, _NAME_WIDTH), _did(story, seat)] for seat in story.seats]
    if story.role:
        headers += ["doubloons", "VP", _GOODS_HEADER]
        for row, seat in zip(rows, story.seats, strict=True):
            row.extend(_holdings(story, seat, audience))
    room = room_for(1, [headers, *rows])
    for row in rows:
        row[1] = folded(row[1].split("; "), room, ";")
    headers[1] = headers[1].ljust(room)  # so that the columns stand still from table to table
    return table(rows, headers, "ll")


def phase_table(story: PhaseStory, audience: Audience, notes: Mapping[int, str]) -> str:
    """`notes` are the bots' notes, by the number of the logged move."""
    remarks = [
        f"P{deed.seat + 1} on {deed.move}: {safe(notes[deed.number])}"
        for deed in story.deeds
        if deed.number and deed.number in notes
    ]
    remarks += [f"{news}." for news in map(words.table_news, story.deeds) if news]
    ending = paint(wrapped(words.ending_news(story)), bold=True)
    below = [wrapped(remark, indent="  ") for remark in remarks]
    return "\n".join(
        filter(None, [_title(story, audience), _table(story, audience), *below, ending])
    )


def _player_data(story: PhaseStory, seat: int, audience: Audience) -> dict[str, Any]:
    player, change = story.after.players[seat], story.change(seat)
    return {
        "did": doings(story, seat),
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
        "vp": audience.chips(story.after, seat),
        "goods": by_good(player.goods),
    }


def phase_data(story: PhaseStory, audience: Audience, notes: Mapping[int, str]) -> dict[str, Any]:
    """A `phase` line. Its `players` go by seat."""
    return {
        "type": "phase",
        "round": story.after.round,
        "role": story.role,
        "chooser": story.after.chooser if story.role else None,
        "moves": [
            {"seat": deed.seat, "move": deed.move, "forced": deed.forced}
            | ({"note": notes[deed.number]} if deed.number and deed.number in notes else {})
            for deed in story.deeds
            if deed.move
        ],
        "players": [_player_data(story, seat, audience) for seat in sorted(story.seats)],
    }

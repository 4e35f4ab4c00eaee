"""A line that places colonists: several places at once, `fill`, and `move`."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from pr_cli.api.names import name_of
from pr_cli.api.notation import IllegalMove, Move, parse, target_text
from pr_cli.api.refusal_words import worded
from pr_cli.core import flow
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES, SAN_JUAN
from pr_cli.core.player import Player
from pr_cli.core.refusal import Refusal
from pr_cli.core.state import State
from pr_cli.table.shorthands import expand
from pr_cli.terminal.command_words import with_command_id
from pr_cli.terminal.typed_moves import meant, meant_in_full
from pr_cli.text.vocabulary import filler_keys, key_of, keys_of
from pr_cli.util.language import _
from pr_cli.util.spelling import canonical, quoted

_LONGEST_PLACE = 6  # words, as in "noble grand atelier de tailleur"

_Layout = Counter[tuple[str, bool]]  # workers by place, and by whether they are nobles


class Shift(str):
    """An item such as "move corn harbor", which only `placement` can turn into moves."""

    old: Move
    new: Move

    def __new__(cls, old: Move, new: Move) -> "Shift":
        shift = super().__new__(cls, f"move {target_text(old)}, {target_text(new)}")
        shift.old, shift.new = old, new
        return shift


class Placement(NamedTuple):
    """With `is_anew` the items are for the start of the turn, with everyone lifted again."""

    items: list[str]
    is_anew: bool = False


@cache
def _place_keys() -> frozenset[str]:
    places = frozenset().union(*(keys_of("name", place) for place in PLACE_NAMES))
    return places | {noble + place for noble in keys_of("name", "noble") for place in places}


def _pieces(words: Sequence[str]) -> list[str]:
    """The words grouped into places, in the way that leaves the fewest outside a full name."""
    # For the words from each index on: how many are left outside, and the best groupings.
    best: dict[int, tuple[int, list[list[str]]]] = {len(words): (0, [[]])}
    for start in reversed(range(len(words))):
        ways = []
        for end in range(start + 1, min(start + _LONGEST_PLACE, len(words)) + 1):
            piece, (outside, rests) = " ".join(words[start:end]), best[end]
            is_after_noble = end == start + 2 and key_of(words[start]) in keys_of("name", "noble")
            is_name = key_of(piece) in _place_keys()
            if is_name or is_after_noble or end == start + 1:
                ways += [(outside + (not is_name), [piece, *rest]) for rest in rests]
        fewest = min(outside for outside, _way in ways)
        best[start] = fewest, [way for outside, way in ways if outside == fewest][:2]
    first, *others = best[0][1]
    if others:
        ways_to_read = {"one": quoted(", ".join(first)), "other": quoted(", ".join(others[0]))}
        raise IllegalMove(_("that could be {one} or {other}; use commas", **ways_to_read))
    return first


def _without_verbs(words: Sequence[str]) -> list[str]:
    """The word "place" goes, but not from "place de la ville"."""

    def is_verb(at: int) -> bool:
        runs = ("".join(words[at : at + length]) for length in range(2, _LONGEST_PLACE))
        is_name = any(key_of(run) in _place_keys() for run in runs)
        return key_of(words[at]) in keys_of("verb", "place") and not is_name

    return [word for at, word in enumerate(words) if canonical(word) and not is_verb(at)]


def _named_places(text: str) -> list[str]:
    return [piece for group in text.split(",") for piece in _pieces(_without_verbs(group.split()))]


def read_placings(text: str, state: State) -> list[str]:
    """A line such as "keep corn, indigo plant 3": several placings at once."""
    pieces = map(with_command_id, _named_places(text))
    return [meant(piece, state, ("keep", "auto")) or piece for piece in pieces] or [text]


def read_fill(text: str, state: State) -> str:
    """What follows `fill`, which is never refused: it skips what it cannot read."""
    with suppress(IllegalMove):
        return " ".join(["fill", *map(target_text, read_placings(text, state))])
    return read_fill_in_full(text, state)


def read_fill_in_full(text: str, state: State) -> str:
    places = []
    for piece in _named_places(text):
        with suppress(IllegalMove):
            places.append(target_text(meant_in_full(piece, state) or ""))
    return " ".join(["fill", *places])


def _lifted(state: State) -> State:
    lifted = state.copy()
    lifted.player.lift_workers()
    flow.list_moves(lifted)
    return lifted


def read_shifts(text: str, state: State) -> list[str]:
    """What follows `move`, as items that `placement` works out."""
    fillers, lifted, places = (
        filler_keys("article") | filler_keys("preposition"),
        _lifted(state),
        [],
    )
    for piece in _named_places(text):
        if key_of(piece) not in fillers:
            place = meant(piece, state if piece[0].isdigit() else lifted)
            if not place or not place.startswith("place "):
                raise IllegalMove(_("{text} is none of your places", text=quoted(piece)))
            places.append(Move(place))
    if not places or len(places) % 2:
        raise IllegalMove(_("say from where to where, as in 'move corn harbor'"))
    return [Shift(old, new) for old, new in zip(places[::2], places[1::2], strict=True)]


def _layout(player: Player | None) -> _Layout:
    layout: _Layout = Counter()
    for place in ids_in(player.occupied) if player else ():
        if player and place != SAN_JUAN:
            layout[PLACE_NAMES[place], False] = player.colonists_on(place)
            layout[PLACE_NAMES[place], True] = player.nobles_on(place)
    return +layout


def _shift(layout: _Layout, old: Move, new: Move) -> None:
    """A noble moves if it is named, or if no colonist is there."""
    origin = old.split()[-1]
    is_noble = old.noble or not layout[origin, False]
    if not layout[origin, is_noble]:
        worker = name_of("noble" if old.noble else "colonist")
        raise IllegalMove(_("you have no {noble} on {place}", noble=worker, place=name_of(origin)))
    layout[origin, is_noble] -= 1
    layout[new.split()[-1], is_noble] += 1


def _placings(layout: _Layout) -> list[str]:
    return [f"place {'noble ' * is_noble}{place}" for place, is_noble in layout.elements()]


def placement(items: list[str], state: State) -> Placement:
    """The items with their shifts worked out. If no one is placed yet, a shift implies `keep`."""
    last = max([at for at, item in enumerate(items, 1) if isinstance(item, Shift)], default=0)
    if not last:
        return Placement(items)
    placed, stood = _layout(state.player), _layout(state.stood)
    layout = placed.copy()
    for item in items[:last]:
        if isinstance(item, Shift):
            layout = layout or stood.copy()
            _shift(layout, item.old, item.new)
        elif item == "keep":
            layout |= stood
        elif (move := parse(item)) and move.verb == "place":
            layout[move.split()[-1], move.noble] += 1
        else:
            raise IllegalMove(_("{text} cannot come before 'move'", text=quoted(item)))
    is_anew = not placed <= layout
    start, placings = (_lifted(state), layout) if is_anew else (state, layout - placed)
    _check_room(layout, state.player)
    reply = [*_placings(placings), *items[last:]]
    expand(start, list(map(canonical, reply)))  # so that nothing is lifted in vain
    return Placement(reply, is_anew)


def _check_room(layout: _Layout, player: Player) -> None:
    for place in dict.fromkeys(place for place, _is_noble in +layout):
        circles = player.circles_on(PLACE_NAMES.index(place))
        if layout[place, False] + layout[place, True] > circles:
            code = "no-empty-circle" if circles else "not-owned"
            raise IllegalMove(worded(Refusal(code, place=PLACE_NAMES.index(place))))

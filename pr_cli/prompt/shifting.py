"""`move corn harbor`. The game knows only placings, so a shift is turned into those."""

from collections import Counter
from typing import NamedTuple

from pr_cli.api.game import View, view_as_state
from pr_cli.api.names import name_of
from pr_cli.api.notation import SWITCHES, IllegalMove, Move, parse, target_text
from pr_cli.api.refusal_words import worded
from pr_cli.core import flow
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES, SAN_JUAN
from pr_cli.core.player import Player
from pr_cli.core.refusal import Refusal
from pr_cli.core.state import State
from pr_cli.prompt.placing_line import named_places
from pr_cli.prompt.typed_moves import meant
from pr_cli.table.shorthands import expand
from pr_cli.text.vocabulary import filler_keys, key_of
from pr_cli.util.language import _
from pr_cli.util.spelling import canonical, quoted

_Layout = Counter[tuple[str, bool]]  # workers by place, and by whether they are nobles


class Shift(str):
    """An item such as "move corn harbor", which only `with_shifts_made` can turn into moves."""

    old: Move
    new: Move

    def __new__(cls, old: Move, new: Move) -> "Shift":
        shift = super().__new__(cls, f"move {target_text(old)}, {target_text(new)}")
        shift.old, shift.new = old, new
        return shift


class Reply(NamedTuple):
    """Items to follow the `moves`, which are all that have been logged up to some point.

    Those that are logged now may go beyond that point, and then have to be undone first.
    """

    items: list[str]
    moves: list[Move]

    def items_after(self, view: View) -> list[str] | None:
        """None while there is more to undo. An undo may go too far, so some moves come again."""
        logged = _logged(view)
        return None if len(logged) > len(self.moves) else [*self.moves[len(logged) :], *self.items]


def _logged(view: View) -> list[Move]:
    return [event.move for event in view.history if not event.forced]


def _lifted(state: State) -> State:
    lifted = state.copy()
    lifted.player.lift_workers()
    flow.list_moves(lifted)
    return lifted


def read_shifts(text: str, state: State) -> list[str]:
    """What follows `move`, as items that `with_shifts_made` works out."""
    fillers, lifted, places = (
        filler_keys("article") | filler_keys("preposition"),
        _lifted(state),
        [],
    )
    for piece in named_places(text):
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


def _shifted(items: list[str], placed: _Layout, stood: _Layout) -> _Layout:
    """If no one is placed yet, a shift implies `keep`."""
    layout = placed.copy()
    for item in items:
        if isinstance(item, Shift):
            layout = layout or stood.copy()
            _shift(layout, item.old, item.new)
        elif item == "keep":
            layout |= stood
        elif (move := parse(item)) and move.verb == "place":
            layout[move.split()[-1], move.noble] += 1
        else:
            raise IllegalMove(_("{text} cannot come before 'move'", text=quoted(item)))
    return layout


def _before_placing(logged: list[Move], placed: int) -> tuple[list[Move], list[Move]]:
    """The moves up to this turn's first placing, and the switches that were made since."""
    starts = [at for at, move in enumerate(logged) if move.verb == "place"][-placed:]
    if len(starts) < placed:  # the game began from a position in the midst of them
        raise IllegalMove(_("cannot undo: you have no decision to return to"))
    return logged[: starts[0]], [move for move in logged[starts[0] :] if move.verb in SWITCHES]


def with_shifts_made(items: list[str], view: View) -> Reply:
    """IllegalMove says why if the items cannot be played, so that nothing is undone in vain."""
    state, logged = view_as_state(view), _logged(view)
    last = max([at for at, item in enumerate(items, 1) if isinstance(item, Shift)], default=0)
    if not last:
        return Reply(items, logged)
    placed = _layout(state.player)
    layout = _shifted(items[:last], placed, _layout(state.stood))
    _check_room(layout, state.player)
    if placed == layout and not items[last:]:
        raise IllegalMove(_("that leaves everyone where they are"))
    if placed <= layout:
        return Reply([*_placings(layout - placed), *items[last:]], logged)
    anew = [*_placings(layout), *items[last:]]
    expand(_lifted(state), list(map(canonical, anew)))
    earlier, switches = _before_placing(logged, placed.total())
    return Reply([*switches, *anew], earlier)


def _check_room(layout: _Layout, player: Player) -> None:
    for place in dict.fromkeys(place for place, _is_noble in +layout):
        circles = player.circles_on(PLACE_NAMES.index(place))
        if layout[place, False] + layout[place, True] > circles:
            code = "no-empty-circle" if circles else "not-owned"
            raise IllegalMove(worded(Refusal(code, place=PLACE_NAMES.index(place))))

"""The command `move corn harbor`, which shifts a worker from one place to another.

The game has no such move. In the mayor phase it *lifts* all of a player's workers, which is to take
them off the board, and then accepts only placements. So this module works out the *layout* that the
player wants, which is the number of workers on each place, and turns that into placements. If the
layout only adds to what is placed so far, the missing placements are the reply. Otherwise this
turn's placements are taken back in one undo, and the whole layout is placed anew. Every check comes
before the undo, so that a refused shift takes nothing back.
"""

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
from pr_cli.table.phases import placing_start
from pr_cli.text.vocabulary import filler_keys, key_of
from pr_cli.util.language import _
from pr_cli.util.spelling import canonical, quoted

_Layout = Counter[tuple[str, bool]]  # workers by place, and by whether they are nobles


class Shift(str):
    """One `move` command, such as "move corn, harbor", which stands for placements.

    `old` and `new` are the `place` moves that name where the worker is and where it goes.
    """

    old: Move
    new: Move

    def __new__(cls, old: Move, new: Move) -> "Shift":
        shift = super().__new__(cls, f"move {target_text(old)}, {target_text(new)}")
        shift.old, shift.new = old, new
        return shift


class PlannedReply(NamedTuple):
    """The `items` of a reply, to be played once the last `undo_count` moves are taken back.

    `kept` holds the logged moves that then remain, as pairs of a seat and its move.
    """

    items: list[str]
    undo_count: int
    kept: list[tuple[int, Move]]

    def fits(self, view: View) -> bool:
        """Return whether `view` shows the decision that the items were planned for."""
        return _logged_moves(view) == self.kept


def _logged_moves(view: View) -> list[tuple[int, Move]]:
    """Return the seat and the move of each entry in the history of `view` that was not forced."""
    return [(past.seat, past.move) for past in view.history if not past.forced]


def _lifted(state: State) -> State:
    """Return a copy of `state` in which the player to decide has placed no worker yet."""
    lifted = state.copy()
    lifted.player.lift_workers()
    flow.list_moves(lifted)
    return lifted


def read_shifts(text: str, state: State) -> list[str]:
    """Return a `Shift` for each pair of places in `text`, the words typed after `move`.

    A number refers to the menu of `state`. A name may also be that of a place which is full, and so
    is not on the menu. Little words such as "to" are skipped.
    """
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
    """Return how many workers `player` has on each tile and building, colonists and nobles apart.

    Workers who wait in San Juan are left out. If `player` is None, the layout is empty.
    """
    layout: _Layout = Counter()
    for place in ids_in(player.occupied) if player else ():
        if player and place != SAN_JUAN:
            layout[PLACE_NAMES[place], False] = player.colonists_on(place)
            layout[PLACE_NAMES[place], True] = player.nobles_on(place)
    return +layout


def _shift(layout: _Layout, old: Move, new: Move) -> None:
    """Move one worker in `layout` from the place of `old` to the place of `new`.

    A noble moves if `old` names one, or if no colonist is there.
    """
    origin = old.split()[-1]
    is_noble = old.noble or not layout[origin, False]
    if not layout[origin, is_noble]:
        worker = name_of("noble" if old.noble else "colonist")
        raise IllegalMove(_("you have no {noble} on {place}", noble=worker, place=name_of(origin)))
    layout[origin, is_noble] -= 1
    layout[new.split()[-1], is_noble] += 1


def _placings(layout: _Layout) -> list[str]:
    """Return the moves that place all the workers of `layout`."""
    return [f"place {'noble ' * is_noble}{place}" for place, is_noble in layout.elements()]


def _shifted(items: list[str], placed: _Layout, stood: _Layout) -> _Layout:
    """Return the layout that results from applying `items` to `placed`, this turn's layout so far.

    `stood` is the layout from before this mayor phase, which `keep` restores. If no one is placed
    yet, a shift implies `keep`.
    """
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


def without_shifts(items: list[str], state: State) -> tuple[State, list[str]]:
    """Return `items` with placements instead of shifts, and the state in which to play them.

    That is `state` itself, or a copy with the workers lifted if they have to be placed anew.
    IllegalMove is raised if a shift cannot be made.
    """
    last = max([at for at, item in enumerate(items, 1) if isinstance(item, Shift)], default=0)
    start, plain = state, items
    if last:
        placed = _layout(state.player)
        layout = _shifted(items[:last], placed, _layout(state.stood))
        _check_room(layout, state.player)
        if placed == layout and not items[last:]:
            raise IllegalMove(_("that leaves everyone where they are"))
        start, missing = (state, layout - placed) if placed <= layout else (_lifted(state), layout)
        plain = [*_placings(missing), *items[last:]]
    return start, list(map(canonical, plain))


def plan_reply(items: list[str], view: View) -> PlannedReply:
    """Return a plan for the legal `items` at the decision of `view`, with no shifts in it.

    IllegalMove is raised if the plan needs an undo that cannot be made.
    """
    state, logged = view_as_state(view), _logged_moves(view)
    start, plain = without_shifts(items, state)
    if start is state:
        return PlannedReply(plain, 0, logged)
    kept = placing_start(logged, view.seat)
    undone = [move for _seat, move in logged[kept:]]
    switches = [move for move in undone if move.verb in SWITCHES]
    if len(undone) - len(switches) < _layout(state.player).total():  # the game began in this turn
        raise IllegalMove(_("cannot undo: you have no decision to return to"))
    return PlannedReply([*switches, *plain], len(undone), logged[:kept])


def _check_room(layout: _Layout, player: Player) -> None:
    """Raise IllegalMove if `layout` has more workers on a place than `player` has circles there."""
    for place in dict.fromkeys(place for place, _is_noble in +layout):
        circles = player.circles_on(PLACE_NAMES.index(place))
        if layout[place, False] + layout[place, True] > circles:
            code = "no-empty-circle" if circles else "not-owned"
            raise IllegalMove(worded(Refusal(code, place=PLACE_NAMES.index(place))))

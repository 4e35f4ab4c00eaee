"""The events of a table, as data: what each move or step of the game has changed.

The rules do not report what they do. The table keeps a copy of the state from before each move or
step instead, and all that happened is read off the difference between two such states.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import attrs

from pr_cli.api.notation import MOVES, Move
from pr_cli.api.outcome import Forfeit
from pr_cli.api.position.writer import endings_of
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import PLACE_NAMES
from pr_cli.core.player import Player
from pr_cli.core.recorder import Snapshot
from pr_cli.core.state import State
from pr_cli.core.visibility import seen_state, sees_notes, sees_own_things


@attrs.frozen
class Change:
    """What one player has gained between two states. A loss is negative.

    The dicts are keyed by the id of a good, tile or building, and hold no zeros. `workers_on`
    counts colonists and nobles together, and `built` has the ids of the new buildings.
    """

    doubloons: int
    chips: int
    colonists: int
    nobles: int
    goods: dict[str, int]
    tiles: dict[str, int]
    workers_on: dict[str, int]
    nobles_on: dict[str, int]
    built: tuple[str, ...]


def _differences(places: Iterable[int], old: Iterable[int], new: Iterable[int]) -> dict[str, int]:
    """Return `new` minus `old` for each of `places` whose count differs, keyed by its id.

    `places` are numbers of goods, tiles or buildings. `old` and `new` have one count for each.
    """
    counts = zip(places, old, new, strict=False)
    return {PLACE_NAMES[place]: now - before for place, before, now in counts if now != before}


def change_between(old: Player, new: Player, chips: int | None = None) -> Change:
    """Return what a player has gained between the two states `old` and `new`.

    If `chips` is given, it is taken as the gain in VP chips, since their totals may be secret.
    """
    places, kinds = ids_in(old.occupied | new.occupied), range(len(old.tiles))
    return Change(
        doubloons=new.doubloons - old.doubloons,
        chips=new.chips - old.chips if chips is None else chips,
        colonists=(new.workers - new.nobles) - (old.workers - old.nobles),
        nobles=new.nobles - old.nobles,
        goods=_differences(kinds, old.goods, new.goods),
        tiles=_differences(kinds, old.tiles, new.tiles),
        workers_on=_differences(places, map(old.workers_on, places), map(new.workers_on, places)),
        nobles_on=_differences(places, map(old.nobles_on, places), map(new.nobles_on, places)),
        built=tuple([PLACE_NAMES[building] for building in ids_in(new.city & ~old.city)]),
    )


@attrs.frozen
class Span:
    """A stretch of a game, from the state `before` to the state `after`. Neither may be changed.

    Everyone sees chips change hands, so `chips_gained` has them by seat even where the totals are
    secret.
    """

    before: State
    after: State
    chips_gained: tuple[int, ...]

    def change(self, seat: int) -> Change:
        """Return what `seat` has gained and lost in this stretch."""
        old, new = self.before.players[seat], self.after.players[seat]
        return change_between(old, new, self.chips_gained[seat])

    @property
    def endings(self) -> list[str]:
        """The ids of the conditions for the game's end that were triggered in this stretch."""
        return [end for end in endings_of(self.after) if end not in endings_of(self.before)]


@attrs.frozen
class Action(Span):
    """One move, or one step of the game that needed no move, in which case `move` is None.

    `number` counts the logged moves from 1, and is None for what the game did by itself, which
    includes a move that had no alternative. `note` is the remark that a bot gave with its move.
    """

    move: Move | None
    number: int | None
    note: str | None

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def forced(self) -> bool:
        """Whether the game did this by itself, with no choice by a player."""
        return self.number is None


Event = Action | Forfeit


def as_seen(event: Event, viewer: int) -> Event:
    """Return a copy of `event` without what `viewer` may not see."""
    if isinstance(event, Forfeit):
        return event if sees_own_things(viewer, event.seat) else attrs.evolve(event, message="")
    return attrs.evolve(
        event,
        before=seen_state(event.before, viewer),
        after=seen_state(event.after, viewer),
        note=event.note if sees_notes(viewer) else None,
    )


def actions_in(
    snapshots: Sequence[Snapshot], after: State, number: int, note: str | None
) -> list[Action]:
    """Return the actions of one logged move, and of all that the game then did by itself.

    `snapshots` has one entry for each action, and `after` is the state after the last. The logged
    move gets the `number` and the `note`.
    """
    actions = []
    states = [*(snapshot.before for snapshot in snapshots), after]
    for snapshot, (old, new) in zip(snapshots, pairwise(states), strict=True):
        gained = tuple([b.chips - a.chips for a, b in zip(old.players, new.players, strict=True)])
        logged = (None, None) if snapshot.forced else (number, note)
        actions.append(Action(old, new, gained, MOVES.get(snapshot.move), *logged))
    return actions

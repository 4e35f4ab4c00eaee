"""What happened at a table, as data. It is all read off differences between states."""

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
    """What one player gained; a loss is negative. The maps go by id, and hold no zeros."""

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
    """Return by id how the counts `new` differ from `old`. Both go with `places`."""
    counts = zip(places, old, new, strict=False)
    return {PLACE_NAMES[place]: now - before for place, before, now in counts if now != before}


def change_between(old: Player, new: Player, chips: int | None = None) -> Change:
    """Return what the player `old` has gained in becoming `new`, with `chips` if that is given."""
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
    """A stretch of a game, between two states that are not to be changed.

    Everyone sees chips change hands, so `chips_gained` has them by seat even where they are secret.
    """

    before: State
    after: State
    chips_gained: tuple[int, ...]

    def change(self, seat: int) -> Change:
        old, new = self.before.players[seat], self.after.players[seat]
        return change_between(old, new, self.chips_gained[seat])

    @property
    def endings(self) -> list[str]:
        """The endings that it triggered."""
        return [end for end in endings_of(self.after) if end not in endings_of(self.before)]


@attrs.frozen
class Action(Span):
    """One move, or one step that needed none. `number` counts the logged moves, from 1."""

    move: Move | None
    number: int | None
    note: str | None

    @property
    def seat(self) -> int:
        return self.before.seat

    @property
    def forced(self) -> bool:
        return self.number is None


Event = Action | Forfeit


def as_seen(event: Event, viewer: int) -> Event:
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
    """The logged move with this number, and all that followed by itself."""
    actions = []
    states = [*(snapshot.before for snapshot in snapshots), after]
    for snapshot, (old, new) in zip(snapshots, pairwise(states), strict=True):
        gained = tuple([b.chips - a.chips for a, b in zip(old.players, new.players, strict=True)])
        logged = (None, None) if snapshot.forced else (number, note)
        actions.append(Action(old, new, gained, MOVES.get(snapshot.move), *logged))
    return actions

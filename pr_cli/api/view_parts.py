"""The read-only records that a view hands out."""

from collections.abc import Mapping
from functools import cache, lru_cache
from types import MappingProxyType
from typing import Any, Final, NamedTuple, NoReturn

from pr_cli.api.notation import MOVES, Move
from pr_cli.core.bits import ids_in
from pr_cli.core.buildings import BUILDINGS, PLACE_NAMES
from pr_cli.core.components import NONE, ROLE_NAMES
from pr_cli.core.recorder import unpack
from pr_cli.core.ruleset import Ruleset
from pr_cli.util.spelling import quoted, suggestion

_IDS: Final = (*PLACE_NAMES, *ROLE_NAMES)
_COUNTABLE: Final = frozenset([*_IDS, None])  # None is what `pass` has for its good or tile


class Counts(dict[str, int]):
    """Counts by id. An id of the game that is absent counts 0, and any other is a KeyError."""

    __slots__ = ()

    def __missing__(self, key: str) -> int:
        if key in _COUNTABLE:
            return 0
        raise KeyError(f"unknown id {quoted(key)}{suggestion(str(key), _IDS)}")

    def __reduce__(self) -> tuple[Any, ...]:
        return Counts, (dict(self),)

    def _refuse(self, *_args: object, **_keywords: object) -> NoReturn:
        raise TypeError("a view is read-only; dict(counts) gives a copy that you can change")

    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse


class Ship(NamedTuple):
    size: int
    good: str | None
    load: int


class Supply(NamedTuple):
    colonists: int
    nobles: int
    vp: int
    quarries: int
    goods: Counts
    buildings: Counts


class Phase(NamedTuple):
    role: str | None
    chooser: int
    used: tuple[tuple[str, ...], ...]


class Building(NamedTuple):
    cost: int
    vp: int
    circles: int
    spaces: int
    column: int
    good: str | None


class PastMove(NamedTuple):
    """One move of the history. `tile` is what a `draw` turned up."""

    seat: int
    move: Move
    forced: bool
    tile: str | None


@cache
def past_move(entry: int) -> PastMove:
    """The event for an entry of a recorder's history."""
    seat, move, forced, tile = unpack(entry)
    return PastMove(seat, MOVES[move], forced, None if tile == NONE else PLACE_NAMES[tile])


@cache
def _building(building: int, cost: int, vp: int) -> Building:
    row = BUILDINGS[building]
    good = None if row.good == NONE else PLACE_NAMES[row.good]
    return Building(cost, vp, row.circles, row.spaces, row.column, good)


@lru_cache(maxsize=16)
def buildings_in(in_play: int, ruleset: Ruleset) -> Mapping[str, Building]:
    rows = {PLACE_NAMES[b]: _building(b, ruleset.cost[b], ruleset.vp[b]) for b in ids_in(in_play)}
    return MappingProxyType(rows)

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
_COUNTABLE: Final = frozenset([*_IDS, None])  # None is the `good` and `tile` of `pass`


class Counts(dict[str, int]):
    """A read-only dict of counts by id, such as barrels by good.

    An id of the game that is absent gives 0, and so does None. Any other key raises KeyError.
    """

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
    """A cargo ship with room for `size` barrels. It carries `load` of `good`, None if empty."""

    size: int
    good: str | None
    load: int


class Supply(NamedTuple):
    """What is left in the supply. `vp` is the chips, and `buildings` the copies of each."""

    colonists: int
    nobles: int
    vp: int
    quarries: int
    goods: Counts
    buildings: Counts


class Phase(NamedTuple):
    """The phase of `role`, which the seat `chooser` took.

    `role` is None in the draft and at the guests' last move. `used` has for each seat the buildings
    that work once a phase and that it has used in this one.
    """

    role: str | None
    chooser: int
    used: tuple[tuple[str, ...], ...]


class Building(NamedTuple):
    """The figures of a building, with any house rules applied.

    `circles` is how many workers it holds, and `spaces` how many spaces of a city it takes.
    `column` is its column on the board, which is also the most quarries that lower its price.
    `good` is what it produces, or None.
    """

    cost: int
    vp: int
    circles: int
    spaces: int
    column: int
    good: str | None


class SeatPreview(NamedTuple):
    """What one seat would gain by a move and the rest of its phase. A loss is negative.

    `vp` counts only chips. `score` is the change in the whole score, so it also counts buildings,
    their bonuses and nobles. `goods` has a key for each good.
    """

    doubloons: int
    vp: int
    goods: Counts
    colonists: int
    nobles: int
    score: int


class PastMove(NamedTuple):
    """A move that `seat` has made.

    It is `forced` if it had no alternative. `tile` is what a `draw` turned up, and otherwise None.
    """

    seat: int
    move: Move
    forced: bool
    tile: str | None


@cache
def past_move(entry: int) -> PastMove:
    """Return the move that `entry`, an item of a recorder's history, stands for."""
    seat, move, forced, tile = unpack(entry)
    return PastMove(seat, MOVES[move], forced, None if tile == NONE else PLACE_NAMES[tile])


@cache
def _building(building: int, cost: int, vp: int) -> Building:
    row = BUILDINGS[building]
    good = None if row.good == NONE else PLACE_NAMES[row.good]
    return Building(cost, vp, row.circles, row.spaces, row.column, good)


@lru_cache(maxsize=16)
def buildings_in(in_play: int, ruleset: Ruleset) -> Mapping[str, Building]:
    """Return the figures under `ruleset` of each building in the bit set `in_play`, by id."""
    rows = {PLACE_NAMES[b]: _building(b, ruleset.cost[b], ruleset.vp[b]) for b in ids_in(in_play)}
    return MappingProxyType(rows)

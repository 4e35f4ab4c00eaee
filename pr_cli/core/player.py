"""What one seat owns."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, u8

from pr_cli.core.bits import bit, contains, first, rest, with_member
from pr_cli.core.buildings import CIRCLES, PLACE_COUNT, SAN_JUAN, SPACES
from pr_cli.core.components import CITY_SPACES, FOREST, GOOD_COUNT, ISLAND_SPACES, TILE_COUNT

_ZERO: Final[i64] = 0
_NO_GOODS: Final = vec[i64]([0] * GOOD_COUNT)
_NO_TILES: Final = vec[i64]([0] * TILE_COUNT)
# `_staff` is three arrays by place in one, which is quicker to copy: the workers, the nobles among
# them, and the circles.
_NOBLES_OFFSET: Final[i64] = PLACE_COUNT
_CIRCLES_OFFSET: Final[i64] = 2 * PLACE_COUNT
_NO_STAFF: Final = vec[u8]([0] * (3 * PLACE_COUNT))


class Player:
    """The doubloons, chips, barrels, tiles, buildings and workers of one seat.

    A *worker* is a colonist or a noble (X2-2). `goods` and `tiles` are counts by id. `city` is the
    set of buildings owned, and `off` the set of those switched off. `free_island` and `free_city`
    count empty spaces.

    Change tiles, buildings and workers only through the methods, which keep the sets and totals in
    step.

    A *place* is anywhere that a worker can stand: a kind of tile, a building or San Juan. A
    *circle* is the room for one worker on a tile or building.
    """

    def __init__(self, like: Player | None = None) -> None:
        """Make a player who owns nothing, or a copy of `like`."""
        self.doubloons: i64 = like.doubloons if like else _ZERO
        self.chips: i64 = like.chips if like else _ZERO
        self.goods: vec[i64] = (like.goods if like else _NO_GOODS)[:]
        self.tiles: vec[i64] = (like.tiles if like else _NO_TILES)[:]
        self.free_island: i64 = like.free_island if like else ISLAND_SPACES
        self.free_city: i64 = like.free_city if like else CITY_SPACES
        self.city: i64 = like.city if like else _ZERO
        self.off: i64 = like.off if like else _ZERO
        # The once-a-phase buildings spent in this phase.
        self.used: i64 = like.used if like else _ZERO
        self.library_spent: bool = like.library_spent if like else False  # TWO-2
        self.mayor_is_off: bool = like.mayor_is_off if like else False  # OFF-5
        # Only ever true in a copy that visibility.py has made.
        self.chips_are_secret: bool = like.chips_are_secret if like else False
        # The places with at least one worker, and those with at least one empty circle.
        self.occupied: i64 = like.occupied if like else _ZERO
        self.vacant: i64 = like.vacant if like else _ZERO
        self.workers: i64 = like.workers if like else _ZERO
        self.nobles: i64 = like.nobles if like else _ZERO
        self._staff: vec[u8] = (like._staff if like else _NO_STAFF)[:]

    def owns(self, building: i64) -> bool:
        return contains(self.city, building)

    def has(self, building: i64) -> bool:
        """Return whether `building` is active: occupied and not switched off (OFF-2)."""
        return contains(self.occupied & ~self.off, building)

    def has_unused(self, building: i64) -> bool:
        """Return whether `building` is active and has not been used in this phase."""
        return self.has(building) and not contains(self.used, building)

    def workers_on(self, place: i64) -> i64:
        return int(self._staff[place])

    def nobles_on(self, place: i64) -> i64:
        return int(self._staff[_NOBLES_OFFSET + place])

    def colonists_on(self, place: i64) -> i64:
        return self.workers_on(place) - self.nobles_on(place)

    def of_sort_on(self, place: i64, noble: bool) -> i64:
        """Return how many nobles are on `place` if `noble`, or else how many plain colonists."""
        return self.nobles_on(place) if noble else self.colonists_on(place)

    def places_with(self, noble: bool) -> i64:
        """Return the set of places that hold a noble if `noble`, or else a plain colonist."""
        found: i64 = 0
        places = self.occupied
        while places:
            place = first(places)
            if self.of_sort_on(place, noble) > 0:
                found |= bit(place)
            places = rest(places)
        return found

    def circles_on(self, place: i64) -> i64:
        """Return how many workers `place` has room for.

        This is 0 for San Juan, which has no limit.
        """
        return int(self._staff[_CIRCLES_OFFSET + place])

    def empty_circles(self, places: i64) -> i64:
        """Return the number of empty circles on the set `places`."""
        count: i64 = 0
        places &= self.vacant
        while places:
            place = first(places)
            count += self.circles_on(place) - self.workers_on(place)
            places = rest(places)
        return count

    def add_tiles(self, tile: i64, count: i64) -> None:
        """Add `count` unoccupied tiles of the kind `tile`. A negative `count` removes them."""
        self.tiles[tile] += count
        self.free_island -= count
        if tile != FOREST:
            self._staff[_CIRCLES_OFFSET + tile] = int(self.tiles[tile])
        self._update_sets(tile)

    def add_building(self, building: i64) -> None:
        self.city |= bit(building)
        self.free_city -= SPACES[building]
        self._staff[_CIRCLES_OFFSET + building] = int(CIRCLES[building])
        self._update_sets(building)

    def add_workers(self, place: i64, count: i64, noble: bool = False) -> None:
        """Add `count` nobles or colonists to `place`. A negative `count` removes them."""
        self._staff[place] = int(self.workers_on(place) + count)
        self.workers += count
        if noble:
            self._staff[_NOBLES_OFFSET + place] = int(self.nobles_on(place) + count)
            self.nobles += count
        self._update_sets(place)

    def move_workers(self, origin: i64, place: i64, count: i64, noble: bool = False) -> None:
        """Move `count` colonists, or nobles if `noble`, from the place `origin` to `place`."""
        self.add_workers(origin, -count, noble)
        self.add_workers(place, count, noble)

    def lift_workers(self) -> None:
        """Move every worker to San Juan."""
        places = self.occupied
        while places:
            self._staff[first(places)] = 0
            self._staff[_NOBLES_OFFSET + first(places)] = 0
            places = rest(places)
        self._staff[SAN_JUAN] = int(self.workers)
        self._staff[_NOBLES_OFFSET + SAN_JUAN] = int(self.nobles)
        self.vacant |= self.occupied
        self.occupied = 0
        self._update_sets(SAN_JUAN)

    def _update_sets(self, place: i64) -> None:
        """Bring `occupied` and `vacant` up to date for `place`."""
        workers = self.workers_on(place)
        self.occupied = with_member(self.occupied, place, workers > 0)
        self.vacant = with_member(self.vacant, place, workers < self.circles_on(place))

"""What one seat owns."""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr, u8

from pr_cli.core.bits import bit, contains, first, rest
from pr_cli.core.buildings import CIRCLES, PLACE_COUNT, SAN_JUAN, SPACES
from pr_cli.core.components import CITY_SPACES, FOREST, GOOD_COUNT, ISLAND_SPACES, TILE_COUNT

_NO_GOODS: Final = vec[i64]([0] * GOOD_COUNT)
_NO_TILES: Final = vec[i64]([0] * TILE_COUNT)
_NO_STAFF: Final = vec[u8]([0] * (2 * PLACE_COUNT))


@mypyc_attr(acyclic=True)
class Player:
    """A *worker* is a colonist or a noble (X2-2). Sets of places are bit sets.

    Change tiles, buildings and workers through the methods only: they keep the sets and the totals
    in step.
    """

    def __init__(self, like: Player | None = None) -> None:
        """A player who owns nothing, or a copy of `like`."""
        self.doubloons: i64 = like.doubloons if like else 0
        self.chips: i64 = like.chips if like else 0
        self.goods: vec[i64] = (like.goods if like else _NO_GOODS)[:]
        self.tiles: vec[i64] = (like.tiles if like else _NO_TILES)[:]
        self.free_island: i64 = like.free_island if like else ISLAND_SPACES
        self.free_city: i64 = like.free_city if like else CITY_SPACES
        self.city: i64 = like.city if like else 0
        self.off: i64 = like.off if like else 0
        # The once-a-phase buildings spent in this phase.
        self.used: i64 = like.used if like else 0
        self.library_spent: bool = like.library_spent if like else False  # TWO-2
        # The places with at least one worker, and those with at least one empty circle.
        self.occupied: i64 = like.occupied if like else 0
        self.vacant: i64 = like.vacant if like else 0
        self.workers: i64 = like.workers if like else 0
        self.nobles: i64 = like.nobles if like else 0
        # The workers on each place, then how many of those are nobles.
        self._staff: vec[u8] = (like._staff if like else _NO_STAFF)[:]

    def owns(self, building: i64) -> bool:
        return contains(self.city, building)

    def has(self, building: i64) -> bool:
        """Whether the building is active: occupied and not switched off (OFF-2)."""
        return contains(self.occupied & ~self.off, building)

    def has_unused(self, building: i64) -> bool:
        return self.has(building) and not contains(self.used, building)

    def workers_on(self, place: i64) -> i64:
        return int(self._staff[place])

    def nobles_on(self, place: i64) -> i64:
        return int(self._staff[PLACE_COUNT + place])

    def colonists_on(self, place: i64) -> i64:
        return self.workers_on(place) - self.nobles_on(place)

    def places_with(self, noble: bool) -> i64:
        """The places that hold a noble, or those that hold a plain colonist."""
        found: i64 = 0
        places = self.occupied
        while places:
            place = first(places)
            if (self.nobles_on(place) if noble else self.colonists_on(place)) > 0:
                found |= bit(place)
            places = rest(places)
        return found

    def circles_on(self, place: i64) -> i64:
        if place < TILE_COUNT:
            return 0 if place == FOREST else self.tiles[place]
        return CIRCLES[place] if self.owns(place) else 0

    def empty_circles(self, places: i64) -> i64:
        count: i64 = 0
        places &= self.vacant
        while places:
            place = first(places)
            count += self.circles_on(place) - self.workers_on(place)
            places = rest(places)
        return count

    def add_tiles(self, tile: i64, count: i64) -> None:
        """Add empty tiles, or remove them with a negative count."""
        self.tiles[tile] += count
        self.free_island -= count
        self._update_sets(tile)

    def add_building(self, building: i64) -> None:
        self.city |= bit(building)
        self.free_city -= SPACES[building]
        self._update_sets(building)

    def add_workers(self, place: i64, count: i64, noble: bool = False) -> None:
        """Add workers of one sort, or remove them with a negative count."""
        self._staff[place] = int(self.workers_on(place) + count)
        self.workers += count
        if noble:
            self._staff[PLACE_COUNT + place] = int(self.nobles_on(place) + count)
            self.nobles += count
        self._update_sets(place)

    def move_workers(self, origin: i64, place: i64, count: i64, noble: bool = False) -> None:
        self.add_workers(origin, -count, noble)
        self.add_workers(place, count, noble)

    def lift_workers(self) -> None:
        """Move every worker to San Juan."""
        places = self.occupied & ~bit(SAN_JUAN)
        while places:
            place = first(places)
            if self.nobles_on(place) > 0:
                self.move_workers(place, SAN_JUAN, self.nobles_on(place), True)
            self.move_workers(place, SAN_JUAN, self.workers_on(place), False)
            places = rest(places)

    def _update_sets(self, place: i64) -> None:
        workers = self.workers_on(place)
        self.occupied &= ~bit(place)
        self.vacant &= ~bit(place)
        if workers > 0:
            self.occupied |= bit(place)
        if workers < self.circles_on(place):
            self.vacant |= bit(place)

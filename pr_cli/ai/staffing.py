"""Placing all of a player's workers as one action, so that the search does not try each order.

A *job* is something that one or two workers can do: make one more barrel, work one more quarry, or
run a building. A *plan* is a set of jobs. The policy rates jobs, and a plan by the sum of its jobs.
Where a plan leaves a choice, workers go back to where they stood before the phase.
"""

from typing import Final

from librt.vecs import append, vec
from mypy_extensions import i64

from pr_cli.ai.features import plant_circles, settled
from pr_cli.ai.slots import TILE_NUMBERS, TILE_SLOTS
from pr_cli.core import craftsman, mayor, scoring
from pr_cli.core.bits import bit, contains, first, ids_in, rest, set_of
from pr_cli.core.buildings import (
    AQUEDUCT,
    CHAPEL,
    HUNTING_LODGE,
    LAND_OFFICE,
    LARGE,
    PLANTS,
    PLANTS_FOR,
    SAN_JUAN,
    SMALL_PLANTS,
    ZONING_OFFICE,
)
from pr_cli.core.components import CORN, FOREST, NONE, QUARRY
from pr_cli.core.moves import PLACE, PLACE_NOBLE, target_of, verb_of
from pr_cli.core.player import Player
from pr_cli.core.rng import Rng
from pr_cli.core.state import State

_DIFFERENT_WITH_A_NOBLE: Final[i64] = set_of([LAND_OFFICE, CHAPEL, HUNTING_LODGE, ZONING_OFFICE])


def _needs_one_sort(slot: i64) -> bool:
    """Return whether the job with `slot` is one that only a colonist, or only a noble, can do."""
    return slot < TILE_SLOTS and contains(_DIFFERENT_WITH_A_NOBLE, target_of(slot))


def _worked(player: Player, tile: i64) -> i64:
    """Return for how many barrels, or quarries, of the kind `tile` the `player` has the workers."""
    if tile in (CORN, QUARRY):
        return player.workers_on(tile)
    return min(player.workers_on(tile), craftsman.workers_in_plants(player, tile))


class Jobs:
    """The jobs that are open to the seat that is placing its workers in `state`.

    A job is an index into `slots`, which has the policy's slot for it.
    """

    def __init__(self, state: State) -> None:
        self._player = player = state.player
        self._stood = settled(state, state.seat)
        self._is_last_phase = mayor.is_last_phase(state)
        self.slots = vec[i64](capacity=16)
        self._workers = vec[i64](capacity=16)
        self._follow_ons: i64 = 0  # the jobs that need the one before them
        self._sort_specific: i64 = 0  # the jobs that only a colonist, or only a noble, can do
        for tile in range(FOREST):
            self._add_tile_jobs(tile)
        buildings = player.vacant & player.city & ~PLANTS
        while buildings:
            building = first(buildings)
            for _circle in range(player.empty_circles(bit(building))):
                self._add(PLACE + building, 1)
            if contains(_DIFFERENT_WITH_A_NOBLE, building) and player.nobles_on(SAN_JUAN) > 0:
                self._add(PLACE_NOBLE + building, 1)
            buildings = rest(buildings)

    def _add(self, slot: i64, workers: i64) -> None:
        """Add a job that the policy rates by `slot` and that takes `workers` workers."""
        if _needs_one_sort(slot):
            self._sort_specific |= bit(len(self.slots))
        self.slots = append(self.slots, slot)
        self._workers = append(self._workers, workers)

    def _add_tile_jobs(self, tile: i64) -> None:
        """Add a job for each further barrel, or quarry, that the player could work with `tile`."""
        player = self._player
        most = in_plants = player.tiles[tile]
        if tile not in (CORN, QUARRY):
            most = min(most, plant_circles(player, tile))
            in_plants = craftsman.workers_in_plants(player, tile)
        done = _worked(player, tile)
        for number in range(done, most):
            if number > done:
                self._follow_ons |= bit(len(self.slots))
            workers: i64 = 1
            if number >= player.workers_on(tile) and number >= in_plants:
                workers = 2
            self._add(TILE_SLOTS + tile * TILE_NUMBERS + min(number, TILE_NUMBERS - 1), workers)

    def obvious_plan(self) -> i64:
        """Return the best plan if it takes no search to find it, and otherwise NONE."""
        if self._is_last_phase:
            return self._plan_for_bonuses()
        return bit(len(self.slots)) - 1 if self._are_all_doable() else NONE

    def _plan_for_bonuses(self) -> i64:
        """Return the plan that staffs only large buildings, those with the highest bonus first.

        No other job counts at the end of the game, so the other workers go back where they stood.
        """
        bonuses = [
            (scoring.bonus_of(self._player, target_of(slot)), job)
            for job, slot in enumerate(self.slots)
            if slot < TILE_SLOTS and contains(LARGE, target_of(slot))
        ]
        best = sorted(bonuses, key=lambda pair: -pair[0])[: self._player.workers_on(SAN_JUAN)]
        return set_of([job for bonus, job in best if bonus > 0])

    def _are_all_doable(self) -> bool:
        """Return whether the workers suffice for every job, with no choice of noble or colonist."""
        needed: i64 = 0
        for job in range(len(self.slots)):
            if verb_of(self.slots[job]) == PLACE_NOBLE:
                return False
            needed += self._workers[job]
        return needed <= self._player.workers_on(SAN_JUAN)

    def favouring_old(self, logits: vec[i64], bonus: i64) -> vec[i64]:
        """Return `logits`, plus `bonus` for each worker of a job that was done before the phase."""
        raised = logits[:]
        for job in range(len(raised)):
            if self._was_done(self.slots[job]):
                raised[job] += bonus * self._workers[job]
        return raised

    def _was_done(self, slot: i64) -> bool:
        """Return whether the job with `slot` was done where the workers stood before the phase."""
        if _needs_one_sort(slot):
            return self._stood.of_sort_on(target_of(slot), verb_of(slot) == PLACE_NOBLE) > 0
        if slot < TILE_SLOTS:
            return self._stood.workers_on(target_of(slot)) > 0
        tile, number = (slot - TILE_SLOTS) // TILE_NUMBERS, (slot - TILE_SLOTS) % TILE_NUMBERS
        return _worked(self._stood, tile) > number

    def plan(self, logits: vec[i64], noise: i64, rng: Rng) -> i64:
        """Return a plan that takes jobs while workers last, the highest logit per worker first.

        A random amount below `noise` is first added to each job's rating.
        """
        worth = logits[:]
        for job in range(len(worth)):
            worth[job] = logits[job] // self._workers[job] + rng.below(noise)
        plan: i64 = 0
        while True:
            best = NONE
            left = self._player.workers_on(SAN_JUAN) - self._workers_for(plan)
            for job in range(len(worth)):
                is_better = best == NONE or worth[job] > worth[best]
                if is_better and self._workers[job] <= left and self._can_join(job, plan):
                    best = job
            if best == NONE:
                return plan
            plan |= bit(best)

    def _workers_for(self, plan: i64) -> i64:
        """Return how many workers the jobs in `plan` need together."""
        workers: i64 = 0
        while plan:
            workers += self._workers[first(plan)]
            plan = rest(plan)
        return workers

    def _can_join(self, job: i64, plan: i64) -> bool:
        """Return whether `job` can be added to `plan`.

        The caller checks the total number of workers. This checks the order of jobs on tiles, and
        that a colonist or a noble is left for a job that needs one in particular.
        """
        if contains(plan, job) or (contains(self._follow_ons, job) and not contains(plan, job - 1)):
            return False
        if not contains(self._sort_specific, job):
            return True
        slot = self.slots[job]
        of_this_sort = self._player.of_sort_on(SAN_JUAN, verb_of(slot) == PLACE_NOBLE)
        rivals = plan & self._sort_specific
        while rivals:
            rival = self.slots[first(rivals)]
            if target_of(rival) == target_of(slot):
                return False
            if verb_of(rival) == verb_of(slot):
                of_this_sort -= 1
            rivals = rest(rivals)
        return of_this_sort > 0

    def moves(self, plan: i64) -> vec[i64]:
        """Return the moves that carry out `plan`, and then place any workers left over."""
        return self._placement(plan).moves

    def workers_moved(self, plan: i64) -> i64:
        """Return how many workers `plan` takes away from where they stood before the phase."""
        player, moved = self._placement(plan).player, i64(0)
        places = self._stood.occupied
        while places:
            place = first(places)
            if place != SAN_JUAN:
                moved += max(self._stood.colonists_on(place) - player.colonists_on(place), 0)
                moved += max(self._stood.nobles_on(place) - player.nobles_on(place), 0)
            places = rest(places)
        return moved

    def _placement(self, plan: i64) -> "_Placement":
        """Return the placement of all the workers by `plan`."""
        draft = self._placement_begun(plan)
        self._carry_out(plan & ~self._sort_specific, draft)
        while draft.player.vacant and draft.player.workers_on(SAN_JUAN) > 0:
            draft.send(draft.preferred(draft.player.vacant), False)
        if self._player.nobles == 0:
            return draft
        # The draft says how many workers go where, but has used up the colonists before the nobles.
        placement = self._placement_begun(plan)
        placement.fill_like(draft.player)
        return placement

    def _placement_begun(self, plan: i64) -> "_Placement":
        """Return a placement with only those jobs of `plan` that need a colonist, or a noble."""
        placement = _Placement(Player(self._player), self._stood)
        self._carry_out(plan & self._sort_specific, placement)
        return placement

    def _carry_out(self, jobs: i64, placement: "_Placement") -> None:
        """Place the workers for the set `jobs`, and record the moves in `placement`."""
        while jobs:
            slot = self.slots[first(jobs)]
            if slot < TILE_SLOTS:
                placement.send(target_of(slot), verb_of(slot) == PLACE_NOBLE)
            else:
                placement.work((slot - TILE_SLOTS) // TILE_NUMBERS)
            jobs = rest(jobs)


class _Placement:
    """A scratch copy of a player, with the `moves` by which workers have been placed on it.

    `stood` is the player before the phase.
    """

    def __init__(self, player: Player, stood: Player) -> None:
        self.player = player
        self._stood = stood
        self.moves = vec[i64](capacity=player.workers_on(SAN_JUAN))

    def preferred(self, places: i64) -> i64:
        """Return the first of the set `places` that had more workers before, or else its first."""
        left = places & self._stood.occupied
        while left:
            if self._stood.workers_on(first(left)) > self.player.workers_on(first(left)):
                return first(left)
            left = rest(left)
        return first(places)

    def send(self, place: i64, noble: bool) -> None:
        """Place one worker on `place`: a noble if `noble` or if no colonist is left."""
        noble = noble or self.player.colonists_on(SAN_JUAN) == 0
        self.player.move_workers(SAN_JUAN, place, 1, noble)
        self.moves = append(self.moves, PLACE_NOBLE + place if noble else PLACE + place)

    def fill_like(self, model: Player) -> None:
        """Place workers until each place has as many as in `model`.

        First the colonists and the nobles go back to where their own sort stood.
        """
        player = self.player
        places = ids_in(model.occupied & ~bit(SAN_JUAN))
        for place in places:
            self._send_back(model, place, True)
            self._send_back(model, place, False)
        for place in places:
            for _worker in range(model.workers_on(place) - player.workers_on(place)):
                self.send(place, False)

    def _send_back(self, model: Player, place: i64, noble: bool) -> None:
        """Return the nobles, or else the colonists, to `place`, as far as `model` staffs it."""
        player = self.player
        while (
            player.of_sort_on(place, noble) < self._stood.of_sort_on(place, noble)
            and player.of_sort_on(SAN_JUAN, noble) > 0
            and player.workers_on(place) < model.workers_on(place)
        ):
            self.send(place, noble)

    def work(self, tile: i64) -> None:
        """Place the workers for one more quarry or barrel of the kind `tile`.

        An aqueduct's owner staffs the large plant first, because the aqueduct serves only that.
        """
        player = self.player
        if tile in (CORN, QUARRY):
            self.send(tile, False)
            return
        on_tiles, in_plants = player.workers_on(tile), craftsman.workers_in_plants(player, tile)
        if on_tiles <= in_plants:
            self.send(tile, False)
        if in_plants <= on_tiles:
            plants = PLANTS_FOR[tile] & player.vacant & ~player.off
            if player.owns(AQUEDUCT):
                plants = plants & ~SMALL_PLANTS or plants
            self.send(self.preferred(plants), False)

"""What the network sees of a state: a list of features for the table, and one for each player.

Nothing here looks at the order of the stack. A change to the features needs newly trained weights;
if new ones go at the end of a list, training can start from the old ones.
"""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from pr_cli.core import builder, captain, craftsman, mayor, scoring, storage, trader
from pr_cli.core.bits import bit, first, rest, size
from pr_cli.core.buildings import LARGE, PLANTS_FOR, SAN_JUAN
from pr_cli.core.components import (
    CITY_SPACES,
    CORN,
    GOOD_COUNT,
    NONE,
    PROSPECTOR,
    QUARRY,
    ROLE_COUNT,
    TILE_COUNT,
    kinds_in,
    total,
)
from pr_cli.core.player import Player
from pr_cli.core.player_counts import SETUPS
from pr_cli.core.rounds import chooser_of
from pr_cli.core.ruleset import BID_STEPS
from pr_cli.core.state import State

MAX_PLAYERS: Final[i64] = max(SETUPS)
MAX_FEATURES: Final[i64] = 64
_FULL_SHIP: Final[i64] = SETUPS[MAX_PLAYERS].ships[-1]
_STORAGE: Final[i64] = PROSPECTOR + 1
_BETWEEN_PHASES: Final[i64] = PROSPECTOR + 2
_PARTS: Final[i64] = 6
_TRAINED_PLACES: Final[i64] = 52  # a building with a later id is left out of the sets


class FeatureList:
    """A feature is a count from 0 to its limit, or a bit set; a set's limit is minus its width."""

    def __init__(self) -> None:
        self.values = vec[i64]([0] * MAX_FEATURES)
        self.limits = vec[i64]([0] * MAX_FEATURES)
        self.length: i64 = 0

    def count(self, value: i64, limit: i64) -> None:
        self._add(max(min(value, limit), 0), limit)

    def members(self, members: i64, width: i64) -> None:
        self._add(members & (bit(width) - 1), -width)

    def _add(self, value: i64, limit: i64) -> None:
        self.values[self.length] = value
        self.limits[self.length] = limit
        self.length += 1


def plant_circles(player: Player, good: i64) -> i64:
    circles: i64 = 0
    plants = PLANTS_FOR[good] & player.city & ~player.off
    while plants:
        circles += player.circles_on(first(plants))
        plants = rest(plants)
    return circles


def _unclaimed_bonus(player: Player) -> i64:
    points: i64 = 0
    buildings = LARGE & player.vacant
    while buildings:
        points += scoring.bonus_of(player, first(buildings))
        buildings = rest(buildings)
    return points


def _best_bonus_for_sale(state: State, player: Player) -> i64:
    best: i64 = 0
    buildings = LARGE & state.for_sale & builder.fitting(player)
    while buildings:
        best = max(best, scoring.bonus_of(player, first(buildings)))
        buildings = rest(buildings)
    return best


def _best_sale(player: Player, kinds: i64) -> i64:
    best: i64 = 0
    while kinds:
        best = max(best, trader.sale_price(player, first(kinds), False) + 1)
        kinds = rest(kinds)
    return best


def _seats_after(state: State, origin: i64, seat: i64) -> i64:
    return seat - origin if seat >= origin else seat - origin + state.ruleset.players


def _part_in_phase(state: State, seat: i64) -> i64:
    """One id for the phase, whether the seat has acted, acts or waits, and whether it chose."""
    phase = min(state.role, PROSPECTOR)
    if state.role == NONE:
        phase = _BETWEEN_PHASES
    elif state.step is storage.KEEP:
        phase = _STORAGE
    part = phase * _PARTS
    if seat == state.seat:
        part += 1
    elif _seats_after(state, state.chooser, seat) > _seats_after(state, state.chooser, state.seat):
        part += 2
    return part + 3 if seat == state.chooser else part


def _picks_before(state: State, seat: i64) -> i64:
    """How many roles the others take before this seat's next one."""
    left = state.ruleset.setup.roles_a_round - state.taken_count
    wait = _seats_after(state, chooser_of(state, state.taken_count), seat)
    if wait < left:
        return wait
    return left + _seats_after(state, state.seat_after(state.governor), seat)


def _settled(state: State, seat: i64) -> Player:
    """The player, and while the workers are lifted, as they stood before."""
    stood = state.stood
    if stood and seat == state.seat and state.step is mayor.STAFF:
        return stood
    return state.players[seat]


class Features:
    def __init__(self) -> None:
        self.table = FeatureList()
        self.players = vec[FeatureList]([FeatureList() for _ in range(MAX_PLAYERS)])
        self._scores = vec[i64]([0] * MAX_PLAYERS)
        self._room = vec[i64]([0] * GOOD_COUNT)
        self._all_output = vec[i64]([0] * GOOD_COUNT)
        self._kinds_made = vec[i64]([0] * MAX_PLAYERS)

    def describe(self, state: State) -> None:
        for good in range(GOOD_COUNT):
            self._room[good] = captain.most_barrels_taken(state, good, _FULL_SHIP)
            self._all_output[good] = 0
        for seat in range(state.ruleset.players):
            steps = scoring.score_in_steps(state.ruleset, _settled(state, seat), seat)
            self._scores[seat] = steps // BID_STEPS
        for seat in range(state.ruleset.players):
            features, player = self.players[seat], _settled(state, seat)
            features.length = 0
            self._describe_standing(features, state, player, seat)
            self._describe_goods(features, state, player, seat)
            _describe_estate(features, player)
            _describe_turn(features, state, player, seat)
            _describe_prospects(features, state, player)
        self._describe_neighbours(state)
        self.table.length = 0
        _describe_clock(self.table, state)
        self._describe_market(self.table, state)

    def _describe_standing(
        self, features: FeatureList, state: State, player: Player, seat: i64
    ) -> None:
        best_rival: i64 = 0
        for rival in range(state.ruleset.players):
            if rival != seat:
                best_rival = max(best_rival, self._scores[rival])
        features.count(self._scores[seat] // 2, 40)
        features.count(self._scores[seat] - best_rival + 24, 48)
        features.count(player.chips // 4, 12)
        features.count(_unclaimed_bonus(player), 12)
        features.count(player.doubloons, 20)

    def _describe_goods(
        self, features: FeatureList, state: State, player: Player, seat: i64
    ) -> None:
        kinds: i64 = 0
        barrels: i64 = 0
        shippable: i64 = 0
        for good in range(GOOD_COUNT):
            output = craftsman.output(player, good)
            self._all_output[good] += output
            barrels += output
            if output > 0:
                kinds |= bit(good)
            shippable += min(player.goods[good], self._room[good])
            features.count(output, 5)
            features.count(player.goods[good], 6)
            if good != CORN:
                features.count(plant_circles(player, good), 4)
                features.count(min(plant_circles(player, good), player.tiles[good]), 3)
        self._kinds_made[seat] = kinds
        features.count(size(kinds), 5)
        features.count(barrels, 12)
        features.count(total(player.goods), 12)
        features.count(shippable, 10)
        features.count(_best_sale(player, trader.sellable(state, player)), 8)

    def _describe_neighbours(self, state: State) -> None:
        """Of two neighbours who make one kind, the earlier mostly gets to sell or ship it first."""
        for seat in range(state.ruleset.players):
            self.players[seat].members(self._kinds_shared_with_next(state, seat), GOOD_COUNT)
        for seat in range(state.ruleset.players):
            later = self.players[state.seat_after(seat)]
            later.members(self._kinds_shared_with_next(state, seat), GOOD_COUNT)

    def _kinds_shared_with_next(self, state: State, seat: i64) -> i64:
        return self._kinds_made[seat] & self._kinds_made[state.seat_after(seat)]

    def _describe_market(self, features: FeatureList, state: State) -> None:
        for good in range(GOOD_COUNT):
            held: i64 = 0
            for player in state.players:
                held += player.goods[good]
            features.count(held, 8)
            features.count(self._all_output[good], 8)
            features.count(self._room[good], _FULL_SHIP)
            features.count(state.goods[good], 6)
            features.count(state.face_up[good], 2)
        features.members(kinds_in(state.aboard), GOOD_COUNT)
        features.members(kinds_in(state.trading_house), GOOD_COUNT)
        features.count(total(state.trading_house), 4)
        features.count(state.quarries, 4)
        features.members(state.for_sale, _TRAINED_PLACES)
        features.members(state.free_roles, ROLE_COUNT)
        for role in range(ROLE_COUNT):
            features.count(state.role_doubloons[role], 3)


def _describe_estate(features: FeatureList, player: Player) -> None:
    for tile in range(TILE_COUNT):
        features.count(player.tiles[tile], 6)
    features.count(player.workers_on(QUARRY), 4)
    features.count(player.free_island, 11)
    features.count(player.free_city, CITY_SPACES)
    features.count(player.workers, 24)
    features.count(player.workers_on(SAN_JUAN), 5)
    features.count(player.empty_circles(player.vacant), 10)
    features.count(player.nobles, 10)
    features.members(player.occupied & ~player.off, _TRAINED_PLACES)
    nobles: i64 = 0
    if player.nobles > 0:
        nobles = player.places_with(True)
    features.members(nobles & player.city, _TRAINED_PLACES)


def _describe_turn(features: FeatureList, state: State, player: Player, seat: i64) -> None:
    city = player.city
    named: i64 = 0
    small_wharf_load: i64 = 0
    if seat == state.seat:
        named = state.kinds
        small_wharf_load = state.small_wharf_load
        if state.buying != NONE:
            city |= bit(state.buying)
    features.members(city, _TRAINED_PLACES)
    features.members(named, GOOD_COUNT)
    features.count(small_wharf_load, 8)
    features.count(size(player.used), 2)
    features.members(bit(_part_in_phase(state, seat)), (_BETWEEN_PHASES + 1) * _PARTS)
    features.count(_picks_before(state, seat), 8)
    features.count(_seats_after(state, state.governor, seat), MAX_PLAYERS - 1)


def _describe_prospects(features: FeatureList, state: State, player: Player) -> None:
    """Sums and maxima that one hidden layer would be slow to learn."""
    features.count(player.doubloons + player.workers_on(QUARRY), 20)
    features.count(_best_bonus_for_sale(state, player), 12)
    features.count(size(kinds_in(player.goods)) - storage.whole_kinds(player), 4)


def _describe_clock(features: FeatureList, state: State) -> None:
    """The kind of game, and how near it is to each of its endings."""
    free_city = CITY_SPACES
    doubloons: i64 = 0
    for player in state.players:
        free_city = min(free_city, player.free_city)
        doubloons += player.doubloons
    players = state.ruleset.players
    features.count(players - 2, 3)
    features.count(state.ruleset.balanced, 1)
    features.count(state.ruleset.nobles, 1)
    features.count(state.round, 20)
    features.count(state.ruleset.setup.roles_a_round - state.taken_count, 6)
    features.count(state.endings, 1)
    features.count(state.colonists // players, 20)
    features.count(state.colonists, 16)
    features.count(state.colonist_ship + state.noble_ship, 12)
    features.count(state.nobles // 2, 10)
    features.count(state.chips // players, 25)
    features.count(state.chips // 2, 12)
    features.count(free_city, CITY_SPACES)
    features.count(doubloons // players, 10)
